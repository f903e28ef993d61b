; RUN: %opt %amdgpu -passes=gpu-expand-rounded-truncs -S %s | FileCheck %s
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a
; RUN: %opt %nvptx -mcpu=sm_75 -passes=gpu-legalize %s | %to-binary sm_75
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90

; CHECK-LABEL: @native_on_amdgpu(
; CHECK-NEXT:  call half @llvm.fptrunc.round.f16.f32(
define half @native_on_amdgpu(float %x) {
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  ret half %r
}

; CHECK-LABEL: @vector(
; CHECK-COUNT-3: fptrunc double {{.*}} to bfloat
; CHECK:       %r = insertelement <3 x bfloat>
define <3 x bfloat> @vector(<3 x double> %x) {
  %r = call <3 x bfloat> @llvm.fptrunc.round.v3bf16.v3f64(<3 x double> %x, metadata !"round.downward")
  ret <3 x bfloat> %r
}

; CHECK-LABEL: @pair(
; CHECK-NOT:   @llvm.fptrunc.round
define <2 x float> @pair(<2 x double> %x) {
  %r = call <2 x float> @llvm.fptrunc.round.v2f32.v2f64(<2 x double> %x, metadata !"round.upward")
  ret <2 x float> %r
}

; CHECK-LABEL: @same_width(
; CHECK:       fpext half {{.*}} to float
define <2 x bfloat> @same_width(<2 x half> %x) {
  %r = call <2 x bfloat> @llvm.fptrunc.round.v2bf16.v2f16(<2 x half> %x, metadata !"round.upward")
  ret <2 x bfloat> %r
}

declare <2 x float> @llvm.fptrunc.round.v2f32.v2f64(<2 x double>, metadata)
declare <2 x bfloat> @llvm.fptrunc.round.v2bf16.v2f16(<2 x half>, metadata)
declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare <3 x bfloat> @llvm.fptrunc.round.v3bf16.v3f64(<3 x double>, metadata)
