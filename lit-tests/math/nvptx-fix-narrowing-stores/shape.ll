; RUN: %opt %nvptx -passes=nvptx-fix-narrowing-stores -S %s -o %t.ll
; RUN: %if llvm-21 %{ opt -O3 %t.ll %} %else %{ not grep fence %t.ll && cat %t.ll %} | llc -mcpu=sm_90 -mattr=+ptx80 | FileCheck %s

; CHECK-LABEL: pair(
; CHECK: cvt.rn.f16{{(x2)?}}.f32
define void @pair(ptr %in, ptr %out) {
  %x = load <2 x float>, ptr %in
  %r = fptrunc <2 x float> %x to <2 x half>
  store <2 x half> %r, ptr %out
  ret void
}

; CHECK-LABEL: four(
; CHECK-COUNT-2: cvt.rn.bf16{{(x2)?}}.f32
define void @four(ptr %in, ptr %out) {
  %x = load <4 x float>, ptr %in
  %r = fptrunc <4 x float> %x to <4 x bfloat>
  store <4 x bfloat> %r, ptr %out
  ret void
}
