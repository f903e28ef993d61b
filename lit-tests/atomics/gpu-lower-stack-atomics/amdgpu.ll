; RUN: %opt %amdgpu -passes=gpu-lower-stack-atomics -S %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-20+ %{NATIVE%} %else %{LOWERED%} < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null

; CHECK-LABEL:  @callee(
; CHECK-NEXT:   atomicrmw add ptr %p, i32 1
; NATIVE-NEXT:  atomicrmw add ptr %p, i64 1
; LOWERED-NEXT: call i1 @llvm.amdgcn.is.private(ptr %p)
define void @callee(ptr %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  atomicrmw add ptr %p, i64 1 monotonic
  ret void
}

define amdgpu_kernel void @k() {
  %slot = alloca i64, addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %slot to ptr
  call void @callee(ptr %generic)
  ret void
}
