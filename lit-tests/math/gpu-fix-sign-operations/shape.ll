; RUN: %opt %nvptx -passes=gpu-fix-sign-operations -S %s -o %t.ll
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-fix-sign-operations -S %s | not grep fence

; The PTX has `abs` and `neg` only where they are expected, also after the optimizer has run again.
; DEFINE: %{check} = FileCheck %s --implicit-check-not='{{(abs|neg)\.(ftz|b?f[0-9])}}'
; RUN: llc -mcpu=sm_90 -mattr=+ptx80 %t.ll -o - | %{check}
; RUN: opt -O3 %t.ll | llc -mcpu=sm_90 -mattr=+ptx80 | %{check}

; CHECK-LABEL: stored(
; CHECK: and.b32
define void @stored(float %x, ptr %out) {
  %r = call float @llvm.fabs.f32(float %x)
  store float %r, ptr %out
  ret void
}

; CHECK-LABEL: cast(
; CHECK: xor.b64
define i64 @cast(double %x) {
  %r = fneg double %x
  %bits = bitcast double %r to i64
  ret i64 %bits
}

; CHECK-LABEL: returned_pair(
; CHECK: {{and|or}}.b{{16|32}}
define <2 x half> @returned_pair(<2 x half> %x) {
  %magnitude = call <2 x half> @llvm.fabs.v2f16(<2 x half> %x)
  %r = fneg <2 x half> %magnitude
  ret <2 x half> %r
}

; CHECK-LABEL: copied(
; CHECK: and.b16
define half @copied(half %x, half %y) {
  %r = call half @llvm.copysign.f16(half %x, half %y)
  ret half %r
}

; CHECK-LABEL: constant_sign(
; CHECK: or.b32
define float @constant_sign(float %x) {
  %r = call float @llvm.copysign.f32(float %x, float -1.0)
  ret float %r
}

; CHECK-LABEL: in_a_loop(
; CHECK: xor.b32
define float @in_a_loop(float %x, ptr %flag) {
entry:
  br label %loop
loop:
  %now = phi float [ %x, %entry ], [ %next, %loop ]
  %next = fneg float %now
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %done
done:
  ret float %now
}

; CHECK-LABEL: flushing(
; CHECK: xor.b32
define float @flushing(float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fneg nnan float %x
  ret float %r
}

; CHECK-LABEL: result_and_its_negation(
; CHECK: xor.b32
define float @result_and_its_negation(float %x, float %y, ptr %out) {
  %sum = fadd float %x, %y
  store float %sum, ptr %out
  %r = fneg float %sum
  ret float %r
}

; CHECK-LABEL: stored_and_added(
; CHECK-DAG: and.b32
; CHECK-DAG: abs.f32
define float @stored_and_added(float %x, float %y, ptr %out) {
  %magnitude = call float @llvm.fabs.f32(float %x)
  store float %magnitude, ptr %out
  %r = fadd float %magnitude, %y
  ret float %r
}

; CHECK-LABEL: selected_and_compared(
; CHECK-NOT: and.b32
; CHECK: abs.f32
define i1 @selected_and_compared(i1 %which, float %x, float %y) {
  %magnitude = call float @llvm.fabs.f32(float %x)
  %chosen = select i1 %which, float %magnitude, float %y
  %r = fcmp olt float %chosen, 1.0
  ret i1 %r
}

; CHECK-LABEL: result_or_its_negation(
; CHECK: neg.f32
define float @result_or_its_negation(i1 %which, float %x, float %y) {
  %sum = fadd float %x, %y
  %negated = fneg float %sum
  %r = select i1 %which, float %negated, float %sum
  ret float %r
}

; CHECK-LABEL: no_nans(
; CHECK: abs.f64
define double @no_nans(double %x) {
  %r = call nnan double @llvm.fabs.f64(double %x)
  ret double %r
}

declare float @llvm.fabs.f32(float)
declare double @llvm.fabs.f64(double)
declare <2 x half> @llvm.fabs.v2f16(<2 x half>)
declare half @llvm.copysign.f16(half, half)
declare float @llvm.copysign.f32(float, float)
