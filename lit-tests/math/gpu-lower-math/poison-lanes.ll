; The libraries branch on their operands, so an unfrozen poison lane would let the optimizer
; delete the whole function.
; RUN: %opt %amdgpu -mcpu=gfx90a -passes='default<O3>' -S %s | FileCheck %s
; RUN: %opt %amdgpu -mcpu=gfx90a -passes='gpu-legalize,default<O3>' -S %s | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_90 -passes='gpu-legalize<vendor>,default<O3>' -S %s | FileCheck %s

; CHECK-LABEL: @padded_to_four(
; CHECK-NOT:   {{^}}}
; CHECK:       store <3 x float> %
define void @padded_to_four(ptr %out, <3 x float> %x) {
  %padded = shufflevector <3 x float> %x, <3 x float> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 poison>
  %powers = call <4 x float> @llvm.pow.v4f32(<4 x float> %padded, <4 x float> %padded)
  %wanted = shufflevector <4 x float> %powers, <4 x float> poison, <3 x i32> <i32 0, i32 1, i32 2>
  store <3 x float> %wanted, ptr %out
  ret void
}

; CHECK-LABEL: @one_lane_set(
; CHECK-NOT:   {{^}}}
; CHECK:       store <2 x double> %
define void @one_lane_set(ptr %out, double %x) {
  %lanes = insertelement <2 x double> poison, double %x, i32 0
  %sines = call <2 x double> @llvm.sin.v2f64(<2 x double> %lanes)
  store <2 x double> %sines, ptr %out
  ret void
}

declare <4 x float> @llvm.pow.v4f32(<4 x float>, <4 x float>)
declare <2 x double> @llvm.sin.v2f64(<2 x double>)
