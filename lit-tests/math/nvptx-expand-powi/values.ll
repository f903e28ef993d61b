; RUN: %opt -passes=nvptx-expand-powi -S %s | %run-on-host %S/Inputs/powi.c | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-lower-math -S %s | %run-on-host %S/Inputs/powi.c | FileCheck %s

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

define double @power_f64(double %x, i32 %n) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 %n)
  ret double %r
}

define double @power_f64_i64(double %x, i64 %n) {
  %r = call double @llvm.powi.f64.i64(double %x, i64 %n)
  ret double %r
}

define float @power_f32(float %x, i32 %n) {
  %r = call float @llvm.powi.f32.i32(float %x, i32 %n)
  ret float %r
}

define float @power_f32_i8(float %x, i32 %n) {
  %narrow = trunc i32 %n to i8
  %r = call float @llvm.powi.f32.i8(float %x, i8 %narrow)
  ret float %r
}

define float @power_f16_last_lane(float %x, i32 %n) {
  %half = fptrunc float %x to half
  %lanes = insertelement <3 x half> zeroinitializer, half %half, i32 2
  %powers = call <3 x half> @llvm.powi.v3f16.i32(<3 x half> %lanes, i32 %n)
  %last = extractelement <3 x half> %powers, i32 2
  %r = fpext half %last to float
  ret float %r
}

define double @power_31(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 31)
  ret double %r
}

define double @power_minus_6(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 -6)
  ret double %r
}

define double @power_most_negative(double %x) {
  %r = call double @llvm.powi.f64.i32(double %x, i32 -2147483648)
  ret double %r
}

declare double @llvm.powi.f64.i32(double, i32)
declare double @llvm.powi.f64.i64(double, i64)
declare float @llvm.powi.f32.i32(float, i32)
declare float @llvm.powi.f32.i8(float, i8)
declare <3 x half> @llvm.powi.v3f16.i32(<3 x half>, i32)
