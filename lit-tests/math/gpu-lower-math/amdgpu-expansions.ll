; Under afn, pow keeps the sign and the special cases that exp2(y * log2 x) alone gets wrong.

; REQUIRES: llvm-21+
; RUN: %opt -mcpu=gfx90a -passes=gpu-lower-math -S %s -o %t.ll
; RUN: not grep -E 'llvm.(pow|modf)|__ocml' %t.ll
; RUN: %run-on-host %S/Inputs/amdgpu-expansions.c < %t.ll | FileCheck %s
; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

target triple = "amdgcn-amd-amdhsa"

define float @lowered_fast_pow(float %x, float %y) {
  %r = call afn float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

define double @lowered_modf(double %x, ptr %whole) {
  %parts = call { double, double } @llvm.modf.f64(double %x)
  %fraction = extractvalue { double, double } %parts, 0
  %integer = extractvalue { double, double } %parts, 1
  store double %integer, ptr %whole
  ret double %fraction
}
