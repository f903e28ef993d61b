; lli must compile for baseline x86-64, whatever the host's processor has. The baseline has no fused
; multiply-add, so the product below is rounded and the sum is 0. Fused, it would be 2^-24.
; REQUIRES: host-x86_64
; RUN: %run-on-host < %s

@factor = global float 0x3FF0010000000000 ; 1 + 2^-12

define i32 @main() {
  %x = load volatile float, ptr @factor
  %sum = call float @llvm.fmuladd.f32(float %x, float %x, float 0xBFF0020000000000)
  %is_fused = fcmp une float %sum, 0.0
  %status = zext i1 %is_fused to i32
  ret i32 %status
}

declare float @llvm.fmuladd.f32(float, float, float)
