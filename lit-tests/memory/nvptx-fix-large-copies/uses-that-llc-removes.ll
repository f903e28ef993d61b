; In each function llc removes instructions until one store is the load's only use. It must still
; read all of the source before the source is overwritten with 7.

; RUN: %opt -mcpu=sm_90 -passes=nvptx-fix-large-copies -S %s -o %t.ll
; RUN: llc -mcpu=sm_90 < %t.ll | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: overwritten_store(
; CHECK:     ld.global
; CHECK:     st.volatile.global
; CHECK-NOT: ld.global
define void @overwritten_store(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %v = load [40 x i32], ptr addrspace(1) %from
  store volatile i32 7, ptr addrspace(1) %from
  store [40 x i32] %v, ptr addrspace(1) %to
  store [40 x i32] %v, ptr addrspace(1) %to
  ret void
}

; CHECK-LABEL: unreachable_store(
; CHECK:     ld.global
; CHECK:     st.volatile.global
; CHECK-NOT: ld.global
define void @unreachable_store(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  %v = load [40 x i32], ptr addrspace(1) %from
  store volatile i32 7, ptr addrspace(1) %from
  store [40 x i32] %v, ptr addrspace(1) %to
  ret void
dead:
  store [40 x i32] %v, ptr addrspace(1) %from
  ret void
}

; CHECK-LABEL: through_a_promoted_slot(
; CHECK:     ld.global
; CHECK:     st.volatile.global
; CHECK-NOT: ld.global
define void @through_a_promoted_slot(ptr addrspace(1) noalias %to, ptr addrspace(1) noalias %from) {
  %slot = alloca <32 x i32>
  %v = load <32 x i32>, ptr addrspace(1) %from
  store <32 x i32> %v, ptr %slot
  store volatile i32 7, ptr addrspace(1) %from
  %again = load <32 x i32>, ptr %slot
  store <32 x i32> %again, ptr addrspace(1) %to
  ret void
}
