; RUN: %opt %nvptx -mcpu=sm_70 -passes=gpu-legalize %s | llc -mcpu=sm_70 -mattr=+ptx80 -o /dev/null
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | llc -mcpu=sm_90 -mattr=+ptx80 -o /dev/null
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a
; RUN: %opt %nvptx -mcpu=sm_70 -passes=gpu-expand-reductions -S %s \
; RUN:   | FileCheck %s --check-prefixes=CHECK,%if llvm-20+ %{NATIVE%} %else %{EXPANDED%}%if !llvm-18 %{,CONVERTED%}

; CHECK-LABEL: @on_bfloat(
; CONVERTED: call bfloat @llvm.vector.reduce.fadd
; CONVERTED: call bfloat @llvm.vector.reduce.fmax.
; NATIVE: call bfloat @llvm.vector.reduce.fmaximum
; EXPANDED-NOT: call bfloat @llvm.vector.reduce.fmaximum
define void @on_bfloat(ptr %out, bfloat %x, <3 x bfloat> %v) {
  %fadd = call bfloat @llvm.vector.reduce.fadd.v3bf16(bfloat %x, <3 x bfloat> %v)
  store volatile bfloat %fadd, ptr %out
  %fmul = call bfloat @llvm.vector.reduce.fmul.v3bf16(bfloat %x, <3 x bfloat> %v)
  store volatile bfloat %fmul, ptr %out
  %fmin = call bfloat @llvm.vector.reduce.fmin.v3bf16(<3 x bfloat> %v)
  store volatile bfloat %fmin, ptr %out
  %fmax = call bfloat @llvm.vector.reduce.fmax.v3bf16(<3 x bfloat> %v)
  store volatile bfloat %fmax, ptr %out
  %fminimum = call bfloat @llvm.vector.reduce.fminimum.v3bf16(<3 x bfloat> %v)
  store volatile bfloat %fminimum, ptr %out
  %fmaximum = call bfloat @llvm.vector.reduce.fmaximum.v3bf16(<3 x bfloat> %v)
  store volatile bfloat %fmaximum, ptr %out
  ret void
}

define void @on_half(ptr %out, half %x, <3 x half> %v) {
  %fadd = call half @llvm.vector.reduce.fadd.v3f16(half %x, <3 x half> %v)
  store volatile half %fadd, ptr %out
  %fmul = call half @llvm.vector.reduce.fmul.v3f16(half %x, <3 x half> %v)
  store volatile half %fmul, ptr %out
  %fmin = call half @llvm.vector.reduce.fmin.v3f16(<3 x half> %v)
  store volatile half %fmin, ptr %out
  %fmax = call half @llvm.vector.reduce.fmax.v3f16(<3 x half> %v)
  store volatile half %fmax, ptr %out
  %fminimum = call half @llvm.vector.reduce.fminimum.v3f16(<3 x half> %v)
  store volatile half %fminimum, ptr %out
  %fmaximum = call half @llvm.vector.reduce.fmaximum.v3f16(<3 x half> %v)
  store volatile half %fmaximum, ptr %out
  ret void
}

define void @on_float(ptr %out, float %x, <3 x float> %v) {
  %fadd = call float @llvm.vector.reduce.fadd.v3f32(float %x, <3 x float> %v)
  store volatile float %fadd, ptr %out
  %fmul = call float @llvm.vector.reduce.fmul.v3f32(float %x, <3 x float> %v)
  store volatile float %fmul, ptr %out
  %fmin = call float @llvm.vector.reduce.fmin.v3f32(<3 x float> %v)
  store volatile float %fmin, ptr %out
  %fmax = call float @llvm.vector.reduce.fmax.v3f32(<3 x float> %v)
  store volatile float %fmax, ptr %out
  %fminimum = call float @llvm.vector.reduce.fminimum.v3f32(<3 x float> %v)
  store volatile float %fminimum, ptr %out
  %fmaximum = call float @llvm.vector.reduce.fmaximum.v3f32(<3 x float> %v)
  store volatile float %fmaximum, ptr %out
  ret void
}

define void @on_double(ptr %out, double %x, <3 x double> %v) {
  %fadd = call double @llvm.vector.reduce.fadd.v3f64(double %x, <3 x double> %v)
  store volatile double %fadd, ptr %out
  %fmul = call double @llvm.vector.reduce.fmul.v3f64(double %x, <3 x double> %v)
  store volatile double %fmul, ptr %out
  %fmin = call double @llvm.vector.reduce.fmin.v3f64(<3 x double> %v)
  store volatile double %fmin, ptr %out
  %fmax = call double @llvm.vector.reduce.fmax.v3f64(<3 x double> %v)
  store volatile double %fmax, ptr %out
  %fminimum = call double @llvm.vector.reduce.fminimum.v3f64(<3 x double> %v)
  store volatile double %fminimum, ptr %out
  %fmaximum = call double @llvm.vector.reduce.fmaximum.v3f64(<3 x double> %v)
  store volatile double %fmaximum, ptr %out
  ret void
}

declare bfloat @llvm.vector.reduce.fadd.v3bf16(bfloat, <3 x bfloat>)
declare bfloat @llvm.vector.reduce.fmul.v3bf16(bfloat, <3 x bfloat>)
declare bfloat @llvm.vector.reduce.fmin.v3bf16(<3 x bfloat>)
declare bfloat @llvm.vector.reduce.fmax.v3bf16(<3 x bfloat>)
declare bfloat @llvm.vector.reduce.fminimum.v3bf16(<3 x bfloat>)
declare bfloat @llvm.vector.reduce.fmaximum.v3bf16(<3 x bfloat>)
declare half @llvm.vector.reduce.fadd.v3f16(half, <3 x half>)
declare half @llvm.vector.reduce.fmul.v3f16(half, <3 x half>)
declare half @llvm.vector.reduce.fmin.v3f16(<3 x half>)
declare half @llvm.vector.reduce.fmax.v3f16(<3 x half>)
declare half @llvm.vector.reduce.fminimum.v3f16(<3 x half>)
declare half @llvm.vector.reduce.fmaximum.v3f16(<3 x half>)
declare float @llvm.vector.reduce.fadd.v3f32(float, <3 x float>)
declare float @llvm.vector.reduce.fmul.v3f32(float, <3 x float>)
declare float @llvm.vector.reduce.fmin.v3f32(<3 x float>)
declare float @llvm.vector.reduce.fmax.v3f32(<3 x float>)
declare float @llvm.vector.reduce.fminimum.v3f32(<3 x float>)
declare float @llvm.vector.reduce.fmaximum.v3f32(<3 x float>)
declare double @llvm.vector.reduce.fadd.v3f64(double, <3 x double>)
declare double @llvm.vector.reduce.fmul.v3f64(double, <3 x double>)
declare double @llvm.vector.reduce.fmin.v3f64(<3 x double>)
declare double @llvm.vector.reduce.fmax.v3f64(<3 x double>)
declare double @llvm.vector.reduce.fminimum.v3f64(<3 x double>)
declare double @llvm.vector.reduce.fmaximum.v3f64(<3 x double>)
