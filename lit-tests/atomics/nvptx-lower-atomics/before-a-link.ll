; A caller in another module may pass a stack address.

; RUN: %opt -mcpu=sm_90 -passes='gpu-legalize<no-verify>' -S %s | FileCheck %s
; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize -S %s | not grep isspacep

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @count(
; CHECK-NEXT: call i1 @llvm.nvvm.isspacep.local(ptr %p)
; CHECK:      store i32 %{{.*}}, ptr %p
; CHECK:      atom.relaxed.sys.add.u32
; CHECK-NOT:  call i1 @llvm.nvvm.isspacep
define void @count(ptr %p, ptr addrspace(1) %global) {
  atomicrmw add ptr %p, i32 1 monotonic
  atomicrmw add ptr addrspace(1) %global, i32 1 monotonic
  ret void
}
