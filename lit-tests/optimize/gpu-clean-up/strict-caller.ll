; Inlining would make the library's arithmetic constrained, which the back end cannot select.

; REQUIRES: llvm-19+
; RUN: %opt -mcpu=gfx90a -passes=gpu-legalize -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary gfx90a < %t.ll

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @upward(
; CHECK: call float @__ocml_erf_f32(
define float @upward(float %x) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %r = call float @__ocml_erf_f32(float %x) strictfp
  ret float %r
}

declare void @llvm.set.rounding(i32)
declare float @__ocml_erf_f32(float)
