; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize -S %s -o %t.ll
; RUN: %to-binary gfx90a < %t.ll
; RUN: %run-on-host < %t.ll
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90

define float @long(float %x, i64 %n) {
  %r = call float @llvm.ldexp.f32.i64(float %x, i64 %n)
  ret float %r
}

define <2 x double> @short(<2 x double> %x, <2 x i16> %n) {
  %r = call <2 x double> @llvm.ldexp.v2f64.v2i16(<2 x double> %x, <2 x i16> %n)
  ret <2 x double> %r
}

define float @huge(float %x, i128 %n) {
  %r = call float @llvm.ldexp.f32.i128(float %x, i128 %n)
  ret float %r
}

; Truncated to 32 bits, the first exponent would be 1 and the last 0.
define i32 @main() {
  %overflowed = call float @long(float 3.0, i64 4294967297)
  %pair = call <2 x double> @short(<2 x double> <double 3.0, double 3.0>, <2 x i16> <i16 0, i16 -2>)
  %quartered = extractelement <2 x double> %pair, i32 1
  %vanished = call float @huge(float 3.0, i128 -18446744073709551616)
  %a = fcmp une float %overflowed, 0x7FF0000000000000
  %b = fcmp une double %quartered, 0.75
  %c = fcmp une float %vanished, 0.0
  %either = or i1 %a, %b
  %any = or i1 %either, %c
  %status = zext i1 %any to i32
  ret i32 %status
}

declare float @llvm.ldexp.f32.i64(float, i64)
declare float @llvm.ldexp.f32.i128(float, i128)
declare <2 x double> @llvm.ldexp.v2f64.v2i16(<2 x double>, <2 x i16>)
