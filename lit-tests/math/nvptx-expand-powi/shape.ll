; RUN: %opt -passes=nvptx-expand-powi -S %s | FileCheck %s --implicit-check-not=@llvm.powi
; RUN: %opt -passes='function(nvptx-expand-powi)' %s | %to-binary sm_80 -O0
; RUN: %opt %amdgpu -passes=gpu-lower-math -S %s | FileCheck %s --implicit-check-not=@llvm.powi
; RUN: %opt %amdgpu -passes=nvptx-expand-powi -S %s | FileCheck %s --check-prefix=OTHER

; OTHER: call float @llvm.powi.f32.i32(float %x, i32 0)

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @zeroth(
; CHECK-NEXT: ret float 1.0
define float @zeroth(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 0)
  ret float %r
}

; CHECK-LABEL: @first(
; CHECK-NEXT: ret half %x
define half @first(half %x) {
  %r = call half @llvm.powi.f16.i32(half %x, i32 1)
  ret half %r
}

; CHECK-LABEL: @reciprocal(
; CHECK-NEXT: %r = fdiv float 1.000000e+00, %x
; CHECK-NEXT: ret float %r
define float @reciprocal(float %x) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 -1)
  ret float %r
}

; CHECK-LABEL: @cube_keeps_flags(
; CHECK-NEXT: [[SQUARE:%.*]] = fmul nnan ninf float %x, %x
; CHECK-NEXT: %r = fmul nnan ninf float [[SQUARE]], %x
define float @cube_keeps_flags(float %x) {
  %r = call nnan ninf float @llvm.powi.f32.i32(float %x, i32 3)
  ret float %r
}

; The square may be infinite although its reciprocal is not.
; CHECK-LABEL: @inverse_square_may_overflow(
; CHECK-NEXT: [[SQUARE:%.*]] = fmul nnan float %x, %x
; CHECK-NEXT: %r = fdiv nnan float 1.000000e+00, [[SQUARE]]
define float @inverse_square_may_overflow(float %x) {
  %r = call nnan ninf float @llvm.powi.f32.i32(float %x, i32 -2)
  ret float %r
}

; CHECK-LABEL: @chain_under_optsize(
; CHECK-COUNT-8: fmul float
; CHECK-NEXT: ret float
define float @chain_under_optsize(float %x) optsize {
  %r = call float @llvm.powi.f32.i32(float %x, i32 31)
  ret float %r
}

; CHECK-LABEL: @bfloat_computes_in_float(
; CHECK-NEXT: [[WIDE:%.*]] = fpext <2 x bfloat> %x to <2 x float>
; CHECK-NEXT: [[SQUARE:%.*]] = fmul <2 x float> [[WIDE]], [[WIDE]]
; CHECK-NEXT: %r = fptrunc <2 x float> [[SQUARE]] to <2 x bfloat>
define <2 x bfloat> @bfloat_computes_in_float(<2 x bfloat> %x) {
  %r = call <2 x bfloat> @llvm.powi.v2bf16.i16(<2 x bfloat> %x, i16 2)
  ret <2 x bfloat> %r
}

; All lanes share one loop, and the slot stays in the entry block.
; CHECK-LABEL: @variable_exponent(
; CHECK-NOT: br
; CHECK: alloca
; CHECK: loop:
; CHECK: fmul <3 x double>
; CHECK: br i1 {{.*}}label %loop
; CHECK-NOT: label %loop
; CHECK: ret <3 x double>
define <3 x double> @variable_exponent(<3 x double> %x, i64 %n) noinline optnone {
  %r = call <3 x double> @llvm.powi.v3f64.i64(<3 x double> %x, i64 %n)
  %slot = alloca i32, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %slot
  ret <3 x double> %r
}

declare float @llvm.powi.f32.i32(float, i32)
declare half @llvm.powi.f16.i32(half, i32)
declare <2 x bfloat> @llvm.powi.v2bf16.i16(<2 x bfloat>, i16)
declare <3 x double> @llvm.powi.v3f64.i64(<3 x double>, i64)
