; DEFINE: %{fix} = %opt -passes=amdgpu-fix-constant-lanes -S %s
; RUN: %{fix} %amdgpu | FileCheck %s
; RUN: %{fix} %nvptx | not grep fence

; Without the pass, the back end only clears the low half.
; RUN: llc %amdgpu -mcpu=gfx90a < %s | FileCheck %s --check-prefix=STOCK
; RUN: %{fix} %amdgpu | llc -mcpu=gfx90a | FileCheck %s --check-prefix=CODE
; STOCK-LABEL: {{^}}inserted:
; STOCK-NOT:   8000
; STOCK:       v_and_b32_e32 v0, 0xffff0000, v0
; STOCK-NEXT:  s_setpc_b64
; CODE-LABEL:  {{^}}inserted:
; CODE:        8000
; CODE-LABEL:  {{^}}shuffled:

; CHECK-LABEL: @inserted(
; CHECK-NEXT: [[ZERO:%.*]] = call half @llvm.arithmetic.fence.f16(half 0xH8000)
; CHECK-NEXT: insertelement <2 x half> %v, half [[ZERO]], i32 0
define <2 x half> @inserted(<2 x half> %v) {
  %r = insertelement <2 x half> %v, half -0.0, i32 0
  ret <2 x half> %r
}

; CHECK-LABEL: @shuffled(
; CHECK-NEXT: [[ZERO:%.*]] = call bfloat @llvm.arithmetic.fence.bf16(bfloat 0xR8000)
; CHECK-NEXT: insertelement <2 x bfloat> poison, bfloat [[ZERO]]
; CHECK-NOT:  fence
; CHECK:      shufflevector <2 x bfloat> %{{.*}}, <2 x bfloat> %v
define <2 x bfloat> @shuffled(<2 x bfloat> %v) {
  %r = shufflevector <2 x bfloat> <bfloat -0.0, bfloat poison>, <2 x bfloat> %v, <2 x i32> <i32 0, i32 3>
  ret <2 x bfloat> %r
}

; CHECK-LABEL: @narrowed(
; CHECK-NEXT: call float @llvm.arithmetic.fence.f32(float -0.0
define <2 x half> @narrowed(<2 x float> %v) {
  %wide = insertelement <2 x float> %v, float -0.0, i32 0
  %r = fptrunc <2 x float> %wide to <2 x half>
  ret <2 x half> %r
}

; CHECK-LABEL: @untouched(
; CHECK-NOT: fence
; CHECK:     ret void
define void @untouched(ptr %out, <2 x float> %v, half %x) {
  %wide = insertelement <2 x float> %v, float -0.0, i32 0
  store volatile <2 x float> %wide, ptr %out
  %first = insertelement <2 x half> poison, half %x, i32 0
  %both = shufflevector <2 x half> %first, <2 x half> poison, <2 x i32> zeroinitializer
  %sum = fadd <2 x half> %both, <half -0.0, half 1.0>
  %high = insertelement <2 x half> %sum, half -0.375, i32 1
  store volatile <2 x half> %high, ptr %out
  ret void
}
