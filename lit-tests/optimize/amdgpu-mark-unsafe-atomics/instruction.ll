; RUN: %opt -mcpu=gfx1100 -passes='default<O2>' %s | llc -mcpu=gfx1100 | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: permitted:
; CHECK-NOT: cmpswap
; CHECK: global_atomic_add_f32
define float @permitted(ptr addrspace(1) %p, float %x) "amdgpu-unsafe-fp-atomics"="true" {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("agent") monotonic
  ret float %old
}

; CHECK-LABEL: forbidden:
; CHECK: global_atomic_cmpswap
define float @forbidden(ptr addrspace(1) %p, float %x) "amdgpu-unsafe-fp-atomics"="false" {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("agent") monotonic
  ret float %old
}
