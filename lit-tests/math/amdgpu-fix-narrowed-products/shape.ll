; DEFINE: %{fix} = %opt %amdgpu -passes=amdgpu-fix-narrowed-products -S %s
; RUN: %{fix} -mcpu=gfx90a | FileCheck %s --check-prefixes=CHECK,FUSED
; RUN: %{fix} | FileCheck %s --check-prefixes=CHECK,FLUSHING
; RUN: %{fix} -mcpu=gfx900 | FileCheck %s --check-prefixes=FLUSHING
; RUN: %{fix} -mcpu=gfx803 | not grep fence
; RUN: %opt %nvptx -passes=amdgpu-fix-narrowed-products -S %s | not grep fence

; No multiply-add adds +0, unless under `nsz`. The optimizer does not undo that.
; RUN: %{fix} -mcpu=gfx90a | opt -O3 | llc | FileCheck %s --check-prefix=CODE
; RUN: %{fix} -mcpu=gfx900 | opt -O3 | llc | not grep v_mad_mix
; CODE-LABEL: {{^}}product:
; CODE:       v_fma_mixlo_f16 v0, v0, v1, s{{[0-9]+}}
; CODE-NOT:   v_fma_mix{{.*}}, 0{{$| }}
; Up to LLVM 19 a quotient has one, and `v_div_fixup_f16` then sets the sign.
; CODE-LABEL: {{^}}flushed_quotient:
; CODE-LABEL: {{^}}no_signed_zeros:
; CODE:       v_fma_mixlo_f16 v0, v0, v1, 0

; CHECK-LABEL: @product(
; CHECK-NEXT: [[ZERO:%.*]] = call float @llvm.arithmetic.fence.f32(float -0.0
; CHECK-NEXT: %p = call nnan float @llvm.fma.f32(float %x, float %y, float [[ZERO]])
; CHECK-NEXT: fptrunc float %p to half
define half @product(float %x, float %y) {
  %p = fmul nnan float %x, %y
  %r = fptrunc float %p to half
  ret half %r
}

; CHECK-LABEL: @pair(
; CHECK: %p = call <2 x float> @llvm.fma.v2f32(
define <2 x half> @pair(<2 x float> %x, <2 x float> %y) {
  %p = fmul <2 x float> %x, %y
  %r = fptrunc <2 x float> %p to <2 x half>
  ret <2 x half> %r
}

; CHECK-LABEL: @shared(
; CHECK:      [[BITS:%.*]] = bitcast float %p to i32
; CHECK-NEXT: [[SAME:%.*]] = xor i32 [[BITS]], %
; CHECK-NEXT: [[HIDDEN:%.*]] = bitcast i32 [[SAME]] to float
; CHECK-NEXT: fptrunc float [[HIDDEN]]
define half @shared(float %x, float %y, ptr %out) {
  %p = fmul float %x, %y
  store float %p, ptr %out
  %r = fptrunc float %p to half
  ret half %r
}

; CHECK-LABEL: @negated_lane(
; CHECK: bitcast float %negated to i32
define half @negated_lane(<2 x float> %x, <2 x float> %y) {
  %p = fmul <2 x float> %x, %y
  %lane = extractelement <2 x float> %p, i32 1
  %negated = fneg float %lane
  %r = fptrunc float %negated to half
  ret half %r
}

; CHECK-LABEL: @quotient(
; CHECK: bitcast float %q to i32
define half @quotient(float %x) {
  %q = fdiv arcp float %x, 3.0
  %r = fptrunc float %q to half
  ret half %r
}

; FLUSHING-LABEL: @flushed_sum(
; FLUSHING: bitcast float %sum to i32
; FUSED-LABEL: @flushed_sum(
; FUSED-NOT: fence
define half @flushed_sum(float %x, float %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %sum = call nsz float @llvm.fmuladd.f32(float %x, float %y, float %x)
  %r = fptrunc float %sum to half
  ret half %r
}

; FLUSHING-LABEL: @flushed_operand(
; FLUSHING: %wide = bitcast i32 {{.*}} to float
define float @flushed_operand(half %x, float %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %wide = fpext half %x to float
  %r = call float @llvm.fmuladd.f32(float %wide, float %y, float %y)
  ret float %r
}

; FLUSHING-LABEL: @flushed_quotient(
; FLUSHING: fdiv float
define half @flushed_quotient(half %x, half %y) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %r = fdiv half %x, %y
  ret half %r
}

; CHECK-LABEL: @no_signed_zeros(
; CHECK-NOT: call{{.*}}fence
; CHECK-LABEL: @uniform(
define half @no_signed_zeros(float %x, float %y) {
  %p = fmul nsz float %x, %y
  %r = fptrunc float %p to half
  ret half %r
}

define half @sum(float %x, float %y, float %z) {
  %p = fmul float %x, %y
  %sum = fadd float %p, %z
  %r = fptrunc float %sum to half
  ret half %r
}

; A fence around this uniform quotient would stop the back end with an illegal copy.
define amdgpu_kernel void @uniform(ptr addrspace(1) %out, float %x, float %y) {
  %q = fdiv float %x, %y
  %r = fptrunc float %q to half
  store half %r, ptr addrspace(1) %out
  ret void
}

declare float @llvm.fmuladd.f32(float, float, float)
