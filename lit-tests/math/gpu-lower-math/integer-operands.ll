; The integer operand or result of an intrinsic has a type of its own, which may be a vector or not.

; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize < %s | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize < %s | %to-binary gfx90a
; RUN: %opt %nvptx -passes=gpu-lower-math -S < %s | %run-on-host %S/Inputs/integer_operands.c | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-lower-math -S < %s | %run-on-host %S/Inputs/integer_operands.c | FileCheck %s

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

define void @power_by_lane(ptr %data, ptr %exponents) {
  %x = load <3 x float>, ptr %data, align 4
  %n = load <3 x i32>, ptr %exponents, align 4
  %r = call <3 x float> @llvm.powi.v3f32.v3i32(<3 x float> %x, <3 x i32> %n)
  store <3 x float> %r, ptr %data, align 4
  ret void
}

define void @power_by_constants(ptr %data) {
  %x = load <3 x float>, ptr %data, align 4
  %r = call <3 x float> @llvm.powi.v3f32.v3i16(<3 x float> %x, <3 x i16> <i16 0, i16 3, i16 -2>)
  store <3 x float> %r, ptr %data, align 4
  ret void
}

define void @scale_all_lanes(ptr %data, i32 %n) {
  %x = load <2 x float>, ptr %data, align 4
  %r = call <2 x float> @llvm.ldexp.v2f32.i32(<2 x float> %x, i32 %n)
  store <2 x float> %r, ptr %data, align 4
  ret void
}

define i128 @wide_exponent(float %x) {
  %both = call { float, i128 } @llvm.frexp.f32.i128(float %x)
  %r = extractvalue { float, i128 } %both, 1
  ret i128 %r
}

define i8 @round_to_byte(float %x) {
  %r = call i8 @llvm.lround.i8.f32(float %x)
  ret i8 %r
}

define i64 @round_to_48_bits(double %x) {
  %narrow = call i48 @llvm.llrint.i48.f64(double %x)
  %r = sext i48 %narrow to i64
  ret i64 %r
}

declare <3 x float> @llvm.powi.v3f32.v3i32(<3 x float>, <3 x i32>)
declare <3 x float> @llvm.powi.v3f32.v3i16(<3 x float>, <3 x i16>)
declare <2 x float> @llvm.ldexp.v2f32.i32(<2 x float>, i32)
declare { float, i128 } @llvm.frexp.f32.i128(float)
declare i8 @llvm.lround.i8.f32(float)
declare i48 @llvm.llrint.i48.f64(double)
