; RUN: %opt -mcpu=sm_90 -passes=nvptx-unroll-loops -S %s | FileCheck %s --implicit-check-not='load i32'

target triple = "nvptx64-nvidia-cuda"

; Four copies, and three for the remainder.
; CHECK-LABEL: @divergent(
; CHECK-COUNT-7: load i32
define ptx_kernel void @divergent(ptr %out, ptr %in, i32 %n) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %thread
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; A remainder would be a second place at which threads meet.
; CHECK-LABEL: @convergent(
; CHECK: load i32
define ptx_kernel void @convergent(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  call void asm "", ""() convergent memory(none)
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @convergent_without_remainder(
; CHECK-COUNT-12: load i32
define ptx_kernel void @convergent_without_remainder(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  call void asm "", ""() convergent memory(none)
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 12
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @stores(
; CHECK: load i32
define ptx_kernel void @stores(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  store i32 %hash, ptr %address
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @calls(
; CHECK: load i32
define ptx_kernel void @calls(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  call void @external()
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 12
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @pragma(
; CHECK: load i32
define ptx_kernel void @pragma(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 12
  br i1 %more, label %loop, label %end, !llvm.loop !0
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @small(
; CHECK: load i32
define ptx_kernel void @small(ptr %out, ptr %in, i32 %n) optsize {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 12
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

declare void @external()
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
