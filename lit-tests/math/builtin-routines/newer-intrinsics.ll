; REQUIRES: llvm-20+
; RUN: %opt -passes=gpu-legalize -mcpu=sm_90 -S %s | FileCheck %s --check-prefixes=CHECK,NEW --implicit-check-not='{{ br |fdiv|__nv_}}'
; RUN: %opt -passes=gpu-legalize -mcpu=sm_75 -S %s | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not='{{ br |fdiv|__nv_}}'

; None of these branches or divides.

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @tanh_of_bfloat(
; NEW: asm "tanh.approx.f32
; OLD: asm "ex2.approx.ftz.f32
define bfloat @tanh_of_bfloat(bfloat %x) {
  %r = call bfloat @llvm.tanh.bf16(bfloat %x)
  ret bfloat %r
}

; CHECK-LABEL: @approximate_tanh(
; NEW-COUNT-2: asm "tanh.approx.f16x2
; OLD-COUNT-4: asm "ex2.approx.ftz.f32
define <4 x half> @approximate_tanh(<4 x half> %x) {
  %r = call afn <4 x half> @llvm.tanh.v4f16(<4 x half> %x)
  ret <4 x half> %r
}

; CHECK-LABEL: @sincos_of_half(
; CHECK-COUNT-2: fptrunc
define { half, half } @sincos_of_half(half %x) {
  %r = call { half, half } @llvm.sincos.f16(half %x)
  ret { half, half } %r
}

; CHECK-LABEL: @floats(
; CHECK-COUNT-2: asm "rcp.approx.ftz.f32
define float @floats(float %x, float %y) {
  %atan = call float @llvm.atan.f32(float %x)
  %r = call float @llvm.atan2.f32(float %atan, float %y)
  ret float %r
}

; CHECK-LABEL: @doubles(
; CHECK: asm "rsqrt.approx.ftz.f64
; CHECK-COUNT-3: asm "rcp.approx.ftz.f64
; CHECK-NOT: asm
define double @doubles(double %x, double %y) {
  %asin = call double @llvm.asin.f64(double %x)
  %atan = call double @llvm.atan.f64(double %asin)
  %sinh = call double @llvm.sinh.f64(double %atan)
  %tanh = call double @llvm.tanh.f64(double %sinh)
  %r = call double @llvm.atan2.f64(double %tanh, double %y)
  ret double %r
}
