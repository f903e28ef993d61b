; RUN: %opt -mcpu=sm_90 -passes=nvptx-lower-atomics -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary sm_90 < %t.ll

target triple = "nvptx64-nvidia-cuda"

; 226492416 is the bits of 2^-100.
; CHECK-LABEL: @add(
; CHECK:      icmp uge i32 %{{.*}}, 226492416
; CHECK:      atom.relaxed.gpu.global.add.f32
; CHECK:      atom.relaxed.gpu.global.or.b32
; CHECK:      fadd float
; CHECK:      atom.relaxed.gpu.global.cas.b32
define float @add(ptr addrspace(1) %p, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %x syncscope("device") monotonic
  ret float %old
}
