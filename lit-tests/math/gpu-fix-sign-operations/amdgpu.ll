; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-fix-sign-operations %s | opt -O3 | llc | FileCheck %s --implicit-check-not=v_pk_add_f32
; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=gpu-fix-sign-operations -S %s | not grep fence

; CHECK-LABEL: {{^}}returned:
; CHECK-COUNT-2: v_xor_b32
define <2 x float> @returned(<2 x float> %x) {
  %r = fneg <2 x float> %x
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}as_integers:
; CHECK-COUNT-2: v_xor_b32
define <2 x float> @as_integers(<2 x float> %x) {
  %bits = bitcast <2 x float> %x to <2 x i32>
  %flipped = xor <2 x i32> %bits, <i32 2147483648, i32 2147483648>
  %r = bitcast <2 x i32> %flipped to <2 x float>
  ret <2 x float> %r
}

; CHECK-LABEL: {{^}}multiplied:
; CHECK: v_pk_mul_f32 {{.*}} neg_lo
define <2 x float> @multiplied(<2 x float> %x, <2 x float> %y) {
  %negated = fneg <2 x float> %x
  %r = fmul <2 x float> %negated, %y
  ret <2 x float> %r
}
