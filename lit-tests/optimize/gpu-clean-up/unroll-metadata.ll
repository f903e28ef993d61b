; Even at -O0, the metadata of gpu-price-loops in stored bitcode is removed, and no other option.

; RUN: %opt -passes='default<O0>' -S %s | FileCheck %s --implicit-check-not=.unroll.

target triple = "nvptx64-nvidia-cuda"

; CHECK: label %second, !llvm.loop [[ID:![0-9]+]]
; CHECK: label %end, !llvm.loop [[ID]]
; CHECK: [[ID]] = distinct !{[[ID]], [[KEPT:![0-9]+]]}
; CHECK: [[KEPT]] = !{!"llvm.loop.mustprogress"}
define void @two_latches(i1 %a, i1 %b) noinline optnone {
entry:
  br label %loop
loop:
  br i1 %a, label %loop, label %second, !llvm.loop !0
second:
  br i1 %b, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

!0 = distinct !{!0, !1, !2, !3}
!1 = !{!"llvm.loop.mustprogress"}
!2 = !{!"llvm.loop.unroll.disable"}
!3 = !{!"gpupasses.unroll.held"}
