; RUN: %opt -mcpu=sm_90 -passes=nvptx-unswitch-loops -pass-remarks=nvptx -S %s -o %t.ll 2>%t.remarks
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -mcpu=sm_90 -passes=nvptx-unswitch-loops -S %t.ll | FileCheck %s

; REMARK: unswitched a loop on a uniform condition

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @parameter_around_barrier(
; CHECK:       [[FROZEN:%.*]] = freeze i1 %flag
; CHECK-NEXT:  br i1 [[FROZEN]], label %loop, label %loop.us
; CHECK:       store i32 %i, ptr
; CHECK-NEXT:  call void @llvm.nvvm.bar.warp.sync(i32 -1)
; CHECK:       store i32 7, ptr
; CHECK-NEXT:  call void @llvm.nvvm.bar.warp.sync(i32 -1)
; CHECK-NOT:   @llvm.nvvm.bar
define ptx_kernel void @parameter_around_barrier(ptr %out, i32 %n, i32 %mode) {
entry:
  %flag = icmp eq i32 %mode, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store i32 %x, ptr %out
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @loaded(
; CHECK:       loop.us:
define ptx_kernel void @loaded(ptr %out, i32 %n, ptr addrspace(1) %modes) {
entry:
  %mode = load i32, ptr addrspace(1) %modes
  %flag = icmp eq i32 %mode, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store volatile i32 %x, ptr %out
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; Two warps may load different values, and must still meet at the same barrier.
; CHECK-LABEL: @loaded_around_barrier(
; CHECK:       select i1 %flag
define ptx_kernel void @loaded_around_barrier(ptr %out, i32 %n, ptr addrspace(1) %modes) {
entry:
  %mode = load i32, ptr addrspace(1) %modes
  %flag = icmp eq i32 %mode, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store i32 %x, ptr %out
  call void @llvm.nvvm.bar.warp.sync(i32 -1)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK:       select i1 %flag
define ptx_kernel void @divergent(ptr %out, i32 %n) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %flag = icmp eq i32 %thread, 1
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store volatile i32 %x, ptr %out
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_duplicable(
; CHECK:       select i1 %flag
define ptx_kernel void @not_duplicable(ptr %out, i32 %n, i1 %flag) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store i32 %x, ptr %out
  call void asm sideeffect "label:", ""() noduplicate
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @small(
; CHECK:       select i1 %flag
define ptx_kernel void @small(ptr %out, i32 %n, i1 %flag) optsize {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = select i1 %flag, i32 %i, i32 7
  store volatile i32 %x, ptr %out
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

declare void @llvm.nvvm.bar.warp.sync(i32)
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
