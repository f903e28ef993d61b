; REQUIRES: llvm-18
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-promote-bfloat -S %s -o %t.ll
; RUN: not grep -E '(fadd|fmul|fcmp .*|fpext|fptosi|to) (<2 x )?bfloat[ >]+%|(fptrunc|itofp) .*bfloat' %t.ll
; RUN: %run-on-host %S/Inputs/values.c < %t.ll | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_75 -passes=gpu-promote-bfloat %s | %to-binary sm_75
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-promote-bfloat -S %s | FileCheck %s --check-prefix=NATIVE

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong
; NATIVE: fadd <2 x bfloat>

define void @from_double(double %x, ptr %out) {
  %r = fptrunc double %x to bfloat
  store bfloat %r, ptr %out
  ret void
}

define void @from_long(i64 %x, ptr %out) {
  %r = sitofp i64 %x to bfloat
  store bfloat %r, ptr %out
  ret void
}

define void @add_pairs(ptr %left, ptr %right, ptr %out) {
  %x = load <2 x bfloat>, ptr %left, align 2
  %y = load <2 x bfloat>, ptr %right, align 2
  %r = fadd <2 x bfloat> %x, %y
  store <2 x bfloat> %r, ptr %out, align 2
  ret void
}

define double @floor_if_less(ptr %pair) {
  %both = load <2 x bfloat>, ptr %pair, align 2
  %x = extractelement <2 x bfloat> %both, i32 0
  %y = extractelement <2 x bfloat> %both, i32 1
  %is_less = fcmp ult bfloat %x, %y
  %floor = call bfloat @llvm.floor.bf16(bfloat %x)
  %wide = fpext bfloat %floor to double
  %r = select i1 %is_less, double %wide, double 0.5
  ret double %r
}

declare bfloat @llvm.floor.bf16(bfloat)
