; REQUIRES: llvm-21+
; RUN: %opt %amdgpu -passes=amdgpu-fix-narrowed-signs -S %s | FileCheck %s
; RUN: %opt %nvptx -passes=amdgpu-fix-narrowed-signs -S %s | not grep fence

; CHECK-LABEL: @scalar(
; CHECK:      [[BITS:%.*]] = bitcast half %sign to i16
; CHECK-NEXT: [[SAME:%.*]] = xor i16 [[BITS]], %
; CHECK-NEXT: [[SIGN:%.*]] = bitcast i16 [[SAME]] to half
; CHECK-NEXT: @llvm.copysign.f16(half %x, half [[SIGN]])
define half @scalar(half %x, double %d) {
  %single = fptrunc double %d to float
  %sign = fptrunc float %single to half
  %r = call half @llvm.copysign.f16(half %x, half %sign)
  ret half %r
}

; CHECK-LABEL: @vector(
; CHECK-COUNT-2: xor i16
define <2 x half> @vector(<2 x double> %d) {
  %x = fptrunc <2 x double> %d to <2 x half>
  %r = call <2 x half> @llvm.round.v2f16(<2 x half> %x)
  ret <2 x half> %r
}

; CHECK-LABEL: @from_float(
; CHECK-NOT: fence
; CHECK:     ret half
define half @from_float(half %x, float %single) {
  %sign = fptrunc float %single to half
  %r = call half @llvm.copysign.f16(half %x, half %sign)
  ret half %r
}
