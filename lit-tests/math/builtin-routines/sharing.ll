; RUN: %opt -passes=gpu-lower-math -S %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @one_operand(
; CHECK-NEXT: [[BOTH:%.*]] = call { float, float } @__gpupasses_sincos_f32(float %x)
; CHECK-NEXT: %cos = extractvalue { float, float } [[BOTH]], 1
; CHECK-NEXT: %scaled = fmul
; CHECK-NEXT: %sin = extractvalue { float, float } [[BOTH]], 0
define float @one_operand(float %x) {
  %cos = call nnan float @llvm.cos.f32(float %x)
  %scaled = fmul float %cos, 3.0
  %sin = call float @llvm.sin.f32(float %x)
  %r = fadd float %sin, %scaled
  ret float %r
}

; CHECK-LABEL: @one_vector(
; CHECK-NEXT: call {{.*}} @__gpupasses_sincos_v2f64(
; CHECK-NOT: call
; CHECK: ret
define <2 x double> @one_vector(<2 x double> %x) {
  %sin = call <2 x double> @llvm.sin.v2f64(<2 x double> %x)
  %cos = call <2 x double> @llvm.cos.v2f64(<2 x double> %x)
  %r = fadd <2 x double> %sin, %cos
  ret <2 x double> %r
}

; CHECK-LABEL: @two_operands(
; CHECK: @__gpupasses_sincos_f32(float %x)
; CHECK: @__gpupasses_sincos_f32(float %y)
define float @two_operands(float %x, float %y) {
  %sin = call float @llvm.sin.f32(float %x)
  %cos = call float @llvm.cos.f32(float %y)
  %r = fadd float %sin, %cos
  ret float %r
}

; CHECK-LABEL: @two_arms(
; CHECK: left:
; CHECK-NEXT: @__gpupasses_sincos_f32(float %x)
; CHECK: right:
; CHECK-NEXT: @__gpupasses_sincos_f32(float %x)
define float @two_arms(float %x, i1 %which) {
  br i1 %which, label %left, label %right
left:
  %sin = call float @llvm.sin.f32(float %x)
  ret float %sin
right:
  %cos = call float @llvm.cos.f32(float %x)
  ret float %cos
}

; The exact and the approximate power are two routines.
; CHECK-LABEL: @two_powers(
; CHECK: @__gpupasses_pow_f32(
; CHECK: @__gpupasses_pow_f32_afn(
define float @two_powers(float %x, float %y) {
  %exact = call float @llvm.pow.f32(float %x, float %y)
  %r = call afn float @llvm.pow.f32(float %exact, float %y)
  ret float %r
}

; CHECK-LABEL: @flushing_remainder_has_its_own(
; CHECK-NEXT: call float @__gpupasses_fmod_f32(
define float @flushing_remainder_has_its_own(float noundef %x, float noundef %y) "denormal-fp-math-f32"="preserve-sign" {
  %r = frem float %x, %y
  ret float %r
}

declare float @llvm.sin.f32(float)
declare float @llvm.cos.f32(float)
declare float @llvm.pow.f32(float, float)
declare <2 x double> @llvm.sin.v2f64(<2 x double>)
declare <2 x double> @llvm.cos.v2f64(<2 x double>)
