; libdevice as a front end links it, before any pass.

; RUN: llvm-link --only-needed --internalize --suppress-warnings %s %libdevice -o %t.bc
; RUN: %opt -mcpu=sm_90 -passes=nvptx-recognize-libdevice -S %t.bc | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL:  @flushes(
; CHECK-NEXT:   @llvm.sin.f32(
; CHECK-NEXT:   @llvm.exp.f32(
define float @flushes(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %sine = call float @__nv_sinf(float %x)
  %r = call float @__nv_expf(float %sine)
  ret float %r
}

; CHECK-LABEL: @only_the_library_flushes(
; CHECK-NEXT:  @__nv_sinf(
define float @only_the_library_flushes(float %x) {
  %r = call float @__nv_sinf(float %x)
  ret float %r
}

declare float @__nv_sinf(float)
declare float @__nv_expf(float)

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 1}
