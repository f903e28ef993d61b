; RUN: %opt %nvptx -passes=gpu-fix-sign-operations -S %s -o %t.ll
; RUN: %run-on-host %S/Inputs/values.c < %t.ll | FileCheck %s
; RUN: llc -mcpu=sm_75 %t.ll -o - | not grep -E '(abs|neg)\.f'

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

define void @flip(ptr %at) {
  %x = load double, ptr %at
  %r = fneg double %x
  store double %r, ptr %at
  ret void
}

define void @clear_pair(ptr %at) {
  %x = load <2 x float>, ptr %at
  %r = call <2 x float> @llvm.fabs.v2f32(<2 x float> %x)
  store <2 x float> %r, ptr %at
  ret void
}

define void @copy_four(ptr %at, ptr %signs) {
  %x = load <4 x half>, ptr %at
  %y = load <4 x half>, ptr %signs
  %r = call <4 x half> @llvm.copysign.v4f16(<4 x half> %x, <4 x half> %y)
  store <4 x half> %r, ptr %at
  ret void
}

; Older back ends would make `abs` and `neg` of this.
define void @set_as_integer(ptr %at) {
  %x = load volatile double, ptr %at
  %bits = bitcast double %x to i64
  %set = or i64 %bits, -9223372036854775808
  %r = bitcast i64 %set to double
  store volatile double %r, ptr %at
  ret void
}

declare <2 x float> @llvm.fabs.v2f32(<2 x float>)
declare <4 x half> @llvm.copysign.v4f16(<4 x half>, <4 x half>)
