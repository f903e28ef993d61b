; RUN: %opt -mcpu=sm_90 -passes=nvptx-recognize-libdevice -pass-remarks=nvptx -S %s 2>%t.remarks | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -mcpu=sm_90 -passes='nvptx-recognize-libdevice<vendor>' -S %s | not grep 'call.*@llvm'
; RUN: %opt -mcpu=sm_90 -passes='default<O3>' -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=O3 < %t.ll
; RUN: %to-binary sm_90 < %t.ll

; REMARK: recognized llvm.pow on double

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @declared(
; CHECK-NEXT:  %power = call double @llvm.pow.f64(double %x, double %y)
; CHECK-NEXT:  %rest = frem double %power, %y
define double @declared(double %x, double %y) {
  %power = call fast double @__nv_pow(double %x, double %y)
  %rest = call double @__nv_fmod(double %power, double %y)
  ret double %rest
}

; O3-LABEL: @folds(
; O3-NEXT:  ret double 0x3FEAED548F090CEE
define double @folds() {
  %r = call double @__nv_sin(double 1.0)
  ret double %r
}

; Old versions of LLVM lack this intrinsic.
; CHECK-LABEL: @through_pointers(
; CHECK-NEXT:  call { float, float } @{{llvm.sincos.f32|__gpupasses_sincos_f32}}(float %x)
; CHECK:       store float %{{.*}}, ptr %sine
; CHECK-NEXT:  store float %{{.*}}, ptr %cosine
define void @through_pointers(float %x, ptr %sine, ptr %cosine) {
  call void @__nv_sincosf(float %x, ptr %sine, ptr %cosine)
  ret void
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT:  @__nv_fast_sinf(
; CHECK-NEXT:  @__nv_sqrtf(
; CHECK-NEXT:  @__nv_cosf(
; CHECK-NEXT:  @__nv_logf(
define float @untouched(float %x) {
  %fast = call float @__nv_fast_sinf(float %x)
  %by.setting = call float @__nv_sqrtf(float %fast)
  %own = call float @__nv_cosf(float %by.setting)
  %own.internal = call float @__nv_logf(float %own)
  ret float %own.internal
}

; CHECK-LABEL: @unoptimized(
; CHECK-NEXT:  @__nv_sin(
define double @unoptimized(double %x) noinline optnone {
  %r = call double @__nv_sin(double %x)
  ret double %r
}

define float @__nv_cosf(float %x) {
  ret float %x
}

define internal float @__nv_logf(float %x) {
  ret float %x
}

declare double @__nv_pow(double, double)
declare double @__nv_fmod(double, double)
declare double @__nv_sin(double)
declare void @__nv_sincosf(float, ptr, ptr)
declare float @__nv_fast_sinf(float)
declare float @__nv_sqrtf(float)
