; Runs the lowerings that need no library.

; RUN: %opt -mcpu=sm_75 -passes=gpu-lower-math -S %s | %run-on-host %S/Inputs/expansions.c | FileCheck %s
; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

define i64 @lowered_lround(double %x) {
  %r = call i64 @llvm.lround.i64.f64(double %x)
  ret i64 %r
}

define i32 @lowered_lrintf_lane(float %x) {
  %lanes = insertelement <2 x float> zeroinitializer, float %x, i32 1
  %rounded = call <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float> %lanes)
  %r = extractelement <2 x i32> %rounded, i32 1
  ret i32 %r
}

define double @lowered_minimum(double %x, double %y) {
  %r = call double @llvm.minimum.f64(double %x, double %y)
  ret double %r
}

define double @lowered_maximum(double %x, double %y) {
  %r = call double @llvm.maximum.f64(double %x, double %y)
  ret double %r
}

declare i64 @llvm.lround.i64.f64(double)
declare <2 x i32> @llvm.lrint.v2i32.v2f32(<2 x float>)
declare double @llvm.minimum.f64(double, double)
declare double @llvm.maximum.f64(double, double)
