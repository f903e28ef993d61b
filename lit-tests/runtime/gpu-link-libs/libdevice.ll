; RUN: env GPUPASSES_LOG=info %opt -passes=gpu-link-libs,gpu-link-libs -S %s -o %t.ll 2> %t.err
; RUN: FileCheck %s --implicit-check-not=__nvvm_reflect --implicit-check-not=__nv_cos --implicit-check-not=nvvmir.version < %t.ll
; RUN: FileCheck %s --check-prefix=LOG --implicit-check-not=reading --implicit-check-not=warning < %t.err
; RUN: %to-binary sm_90 < %t.ll

; LOG: reading {{.*}}libdevice.10.bc

target triple = "nvptx64-nvidia-cuda"

; CHECK: @table = addrspace(1) global ptr @__nv_ceil
@table = addrspace(1) global ptr @__nv_ceil

; CHECK-LABEL: define float @gradual(
; CHECK-NEXT: call float @__nv_sqrtf(float %x)
define float @gradual(float %x) "target-cpu"="sm_90" {
  %r = call float @__nv_sqrtf(float %x)
  ret float %r
}

; CHECK-LABEL: define float @flushing(
; CHECK-NEXT: call float @__nv_sqrtf.fresh(float %x)
define float @flushing(float %x) "target-cpu"="sm_90" "denormal-fp-math-f32"="preserve-sign" {
  %r = call float @__nv_sqrtf(float %x)
  ret float %r
}

; The user's own function, which the library's function of that name must not replace.
; CHECK-LABEL: define float @__nv_sinf(
; CHECK-NEXT: ret float %x
define float @__nv_sinf(float %x) {
  ret float %x
}

; CHECK-LABEL: define internal float @__nv_sqrtf(
; CHECK-NOT: approx
; CHECK: call float @llvm.nvvm.sqrt.rn.f(
; CHECK-LABEL: define internal float @__nv_sqrtf.fresh(
; CHECK: call float @llvm.nvvm.sqrt.rn.ftz.f(
declare float @__nv_sqrtf(float)
declare double @__nv_ceil(double)
