; RUN: %opt %amdgpu -passes=gpu-expand-rounded-truncs -S %s | FileCheck %s
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a
; RUN: %opt %nvptx -mcpu=sm_75 -passes=gpu-legalize %s | %to-binary sm_75

; CHECK-LABEL: @native_on_amdgpu(
; CHECK-NEXT:  call half @llvm.fptrunc.round.f16.f32(
define half @native_on_amdgpu(float %x) {
  %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  ret half %r
}

; CHECK-LABEL: @vector(
; CHECK-NEXT:  fptrunc <3 x double> %x to <3 x bfloat>
; CHECK:       %r = bitcast <3 x i16> {{.*}} to <3 x bfloat>
define <3 x bfloat> @vector(<3 x double> %x) {
  %r = call <3 x bfloat> @llvm.fptrunc.round.v3bf16.v3f64(<3 x double> %x, metadata !"round.downward")
  ret <3 x bfloat> %r
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare <3 x bfloat> @llvm.fptrunc.round.v3bf16.v3f64(<3 x double>, metadata)
