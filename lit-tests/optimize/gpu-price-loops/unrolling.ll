; With vendor, each copy of the sine has one reduction by 2/pi: 0x3FE45F3060000000.

; RUN: env GPUPASSES_OPTIONS=vendor %opt -mcpu=sm_90 -passes='default<O3>' -S %s | FileCheck %s --implicit-check-not=0x3FE45F3060000000 --implicit-check-not=gpupasses.unroll
; RUN: %opt -mcpu=sm_90 -passes=gpu-price-loops -S %s | FileCheck %s --check-prefix=POSTPONED

target triple = "nvptx64-nvidia-cuda"

; POSTPONED-LABEL: define internal float @sum(
; POSTPONED: br i1 %more, label %loop, label %end, !llvm.loop [[ID:![0-9]+]]
define internal float @sum(ptr %in, i32 %count) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %address = getelementptr float, ptr %in, i32 %i
  %x = load float, ptr %address
  %sine = call float @llvm.sin.f32(float %x)
  %total = fadd float %sum, %sine
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret float %total
}

; CHECK-LABEL: @unknown_count(
; CHECK: 0x3FE45F3060000000
define float @unknown_count(ptr %in, i32 %count) {
  %r = call float @sum(ptr %in, i32 %count)
  ret float %r
}

; CHECK-LABEL: @thirty_two(
; CHECK: 0x3FE45F3060000000
define float @thirty_two(ptr %in) {
  %r = call float @sum(ptr %in, i32 32)
  ret float %r
}

; CHECK-LABEL: @three(
; CHECK: 0x3FE45F3060000000
define float @three(ptr %in) {
  %r = call float @sum(ptr %in, i32 3)
  ret float %r
}

; Unrolling is allowed again once inlining shows a loop over a local array to be short.
; CHECK-LABEL: @three_local(
; CHECK-NOT: alloca [3 x float]
; CHECK-COUNT-3: 0x3FE45F3060000000
define float @three_local([3 x float] %angles) {
  %slot = alloca [3 x float]
  store [3 x float] %angles, ptr %slot
  %r = call float @sum(ptr %slot, i32 3)
  ret float %r
}

; CHECK-LABEL: @pragma(
; CHECK-COUNT-8: 0x3FE45F3060000000
; POSTPONED-LABEL: @pragma(
; POSTPONED: !llvm.loop [[PRAGMA:![0-9]+]]
define void @pragma(ptr %data) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr float, ptr %data, i32 %i
  %x = load float, ptr %address
  %sine = call float @llvm.sin.f32(float %x)
  store float %sine, ptr %address
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  ret void
}

; CHECK-LABEL: @folds_to_a_constant(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret float 0x
define float @folds_to_a_constant() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %total, %loop ]
  %x = sitofp i32 %i to float
  %sine = call float @llvm.sin.f32(float %x)
  %total = fadd float %sum, %sine
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, 16
  br i1 %more, label %loop, label %end
end:
  ret float %total
}

declare float @llvm.sin.f32(float)

; POSTPONED: [[ID]] = distinct !{[[ID]], [[DISABLE:![0-9]+]], !{{[0-9]+}}}
; POSTPONED: [[DISABLE]] = !{!"llvm.loop.unroll.disable"}
; POSTPONED: [[PRAGMA]] = distinct !{[[PRAGMA]], !{{[0-9]+}}}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.full"}
