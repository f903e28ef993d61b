; RUN: %opt -passes=gpu-legalize -mcpu=sm_90 -S %s | FileCheck %s --check-prefixes=CHECK,NEW --implicit-check-not=__nv_
; RUN: %opt -passes=gpu-legalize -mcpu=sm_75 -S %s | FileCheck %s --check-prefixes=CHECK,OLD --implicit-check-not=__nv_
; RUN: %opt -passes=gpu-legalize -mcpu=sm_90 %s | %to-binary sm_90
; RUN: %opt -passes=gpu-legalize -mcpu=sm_75 %s | %to-binary sm_75

target triple = "nvptx64-nvidia-cuda"

; One rounding, two parts of pi, five coefficients, and no branch.
; CHECK-LABEL: @sine_of_half(
; CHECK-NOT: {{ br |asm}}
; CHECK-COUNT-7: call float @llvm.fma.f32
; CHECK-NOT: {{ br |asm|@llvm.fma}}
; CHECK: ret half
define half @sine_of_half(half %x) {
  %r = call half @llvm.sin.f16(half %x)
  ret half %r
}

; A bfloat has the range of a float, so it needs the reduction of large angles.
; CHECK-LABEL: @sine_of_bfloat(
; CHECK: br i1
; CHECK: @llvm.fshl.i32
; CHECK: ret bfloat
define bfloat @sine_of_bfloat(bfloat %x) {
  %r = call bfloat @llvm.sin.bf16(bfloat %x)
  ret bfloat %r
}

; No input needs a correction.
; CHECK-LABEL: @exponential_of_half(
; CHECK-NOT: {{fcmp|select}}
; CHECK: asm "ex2.approx.ftz.f32
; CHECK-NOT: {{fcmp|select|asm}}
; CHECK: ret half
define half @exponential_of_half(half %x) {
  %r = call half @llvm.exp.f16(half %x)
  ret half %r
}

; CHECK-LABEL: @callers_flags_stay_outside(
; CHECK-NOT: {{reassoc|contract}}
; CHECK: ret half
define half @callers_flags_stay_outside(half %x) {
  %r = call reassoc contract half @llvm.cos.f16(half %x)
  ret half %r
}

; CHECK-LABEL: @pair_of_bfloats(
; CHECK: freeze <2 x bfloat> %x
; CHECK: and i32 {{.*}}, -65536
; CHECK-COUNT-2: asm "lg2.approx.f32
; CHECK: ret <2 x bfloat>
define <2 x bfloat> @pair_of_bfloats(<2 x bfloat> %x) {
  %r = call <2 x bfloat> @llvm.log.v2bf16(<2 x bfloat> %x)
  ret <2 x bfloat> %r
}

; CHECK-LABEL: @exact_exp2_is_not_packed(
; CHECK-COUNT-2: asm "ex2.approx.ftz.f32
; CHECK: ret <2 x half>
define <2 x half> @exact_exp2_is_not_packed(<2 x half> %x) {
  %r = call <2 x half> @llvm.exp2.v2f16(<2 x half> %x)
  ret <2 x half> %r
}

; CHECK-LABEL: @approximate_exp2_is_packed(
; NEW: asm "ex2.approx.f16x2
; NEW: asm "ex2.approx.f16 $0
; OLD-COUNT-3: asm "ex2.approx.ftz.f32
; CHECK-NOT: asm
; CHECK: ret <3 x half>
define <3 x half> @approximate_exp2_is_packed(<3 x half> %x) {
  %r = call afn <3 x half> @llvm.exp2.v3f16(<3 x half> %x)
  ret <3 x half> %r
}

; CHECK-LABEL: @approximate_exp2_of_bfloats(
; NEW: asm "ex2.approx.ftz.bf16x2
; OLD-COUNT-2: asm "ex2.approx.ftz.f32
; CHECK: ret <2 x bfloat>
define <2 x bfloat> @approximate_exp2_of_bfloats(<2 x bfloat> %x) {
  %r = call afn <2 x bfloat> @llvm.exp2.v2bf16(<2 x bfloat> %x)
  ret <2 x bfloat> %r
}

; CHECK-LABEL: @approximate_sine(
; CHECK-NEXT: fpext
; CHECK-NEXT: asm "sin.approx.ftz.f32
; CHECK-NEXT: fptrunc
define half @approximate_sine(half %x) {
  %r = call afn half @llvm.sin.f16(half %x)
  ret half %r
}

declare half @llvm.sin.f16(half)
declare half @llvm.cos.f16(half)
declare half @llvm.exp.f16(half)
declare bfloat @llvm.sin.bf16(bfloat)
declare <2 x bfloat> @llvm.log.v2bf16(<2 x bfloat>)
declare <2 x half> @llvm.exp2.v2f16(<2 x half>)
declare <3 x half> @llvm.exp2.v3f16(<3 x half>)
declare <2 x bfloat> @llvm.exp2.v2bf16(<2 x bfloat>)
