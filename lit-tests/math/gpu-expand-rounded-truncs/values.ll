; RUN: %opt %nvptx -passes=gpu-expand-rounded-truncs -S %s | %run-on-host %S/Inputs/values.c | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

define void @to_half(float %x, ptr %out) {
  %towardzero = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
  %upward = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.upward")
  %downward = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.downward")
  %tonearest = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.tonearest")
  %tonearestaway = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.tonearestaway")
  store half %towardzero, ptr %out
  %out.1 = getelementptr half, ptr %out, i32 1
  store half %upward, ptr %out.1
  %out.2 = getelementptr half, ptr %out, i32 2
  store half %downward, ptr %out.2
  %out.3 = getelementptr half, ptr %out, i32 3
  store half %tonearest, ptr %out.3
  %out.4 = getelementptr half, ptr %out, i32 4
  store half %tonearestaway, ptr %out.4
  ret void
}

define void @to_float(double %x, ptr %out) {
  %towardzero = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.towardzero")
  %upward = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.upward")
  %downward = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.downward")
  %tonearest = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.tonearest")
  %tonearestaway = call float @llvm.fptrunc.round.f32.f64(double %x, metadata !"round.tonearestaway")
  store float %towardzero, ptr %out
  %out.1 = getelementptr float, ptr %out, i32 1
  store float %upward, ptr %out.1
  %out.2 = getelementptr float, ptr %out, i32 2
  store float %downward, ptr %out.2
  %out.3 = getelementptr float, ptr %out, i32 3
  store float %tonearest, ptr %out.3
  %out.4 = getelementptr float, ptr %out, i32 4
  store float %tonearestaway, ptr %out.4
  ret void
}

declare half @llvm.fptrunc.round.f16.f32(float, metadata)
declare float @llvm.fptrunc.round.f32.f64(double, metadata)
