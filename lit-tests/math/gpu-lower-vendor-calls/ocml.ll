; RUN: %opt -passes='gpu-lower-vendor-calls<portable>' -S %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %python %inputs/without_libraries.py %opt -passes=gpu-lower-vendor-calls -S %s 2>&1 | FileCheck %s --check-prefixes=MISSING,CHECK

; MISSING: warning: {{.*}}math uses the portable routines

target triple = "amdgcn-amd-amdhsa"

; OCML returns the sine, which libdevice stores.
; CHECK-LABEL: @sine_and_cosine(
; CHECK:       [[BOTH:%.*]] = call { float, float } @__gpupasses_sincos_f32_portable(
; CHECK-NEXT:  %sine = extractvalue { float, float } [[BOTH]], 0
; CHECK-NEXT:  [[COSINE:%.*]] = extractvalue { float, float } [[BOTH]], 1
; CHECK-NEXT:  store float [[COSINE]], ptr addrspace(5) %cosine
define float @sine_and_cosine(float %x, ptr addrspace(5) %cosine) {
  %sine = call float @__ocml_sincos_f32(float %x, ptr addrspace(5) %cosine)
  ret float %sine
}

; CHECK-LABEL: @narrow(
; CHECK:       call float @__gpupasses_erf_f16_portable(
define half @narrow(half %x) {
  %r = call half @__ocml_erf_f16(half %x)
  ret half %r
}

declare float @__ocml_sincos_f32(float, ptr addrspace(5))
declare half @__ocml_erf_f16(half)
