; DEFINE: %{fix} = %opt -passes=gpu-expand-reductions,nvptx-fix-flushing,gpu-promote-bfloat,gpu-fix-sign-operations -S %s
; DEFINE: %{check} = FileCheck %s --implicit-check-not='.ftz.{{b?}}f16'
; RUN: %{fix} %nvptx -mcpu=sm_90 -o %t.ll
; RUN: llc -mcpu=sm_90 -mattr=+ptx80 < %t.ll | %{check}
; RUN: opt -O3 %t.ll | llc -mcpu=sm_90 -mattr=+ptx80 | %{check}
; RUN: %to-binary sm_90 < %t.ll
; RUN: %{fix} %nvptx -mcpu=sm_80 | %to-binary sm_80
; RUN: %{fix} %amdgpu -mcpu=gfx90a | not grep -E 'asm|fence'

; CHECK-LABEL: arithmetic(
; CHECK: mul.f16
; CHECK: add.f16
; CHECK: sub.rn.f16
; CHECK: fma.rn.f16
define half @arithmetic(half %x, half %y) #0 {
  %negated = fneg half %x
  %product = fmul contract half %negated, %y
  %sum = fadd contract half %product, %y
  %difference = fsub half %sum, %x
  %halved = fdiv half %difference, 2.0
  %r = call half @llvm.fma.f16(half %halved, half %x, half %y)
  ret half %r
}

; CHECK-LABEL: three_lanes(
; CHECK-DAG: add.rn.f16x2
; CHECK-DAG: add.rn.f16 %
define void @three_lanes(ptr %at, ptr %other) #0 {
  %x = load <3 x half>, ptr %at
  %y = load <3 x half>, ptr %other
  %r = fadd <3 x half> %x, %y
  store <3 x half> %r, ptr %at
  ret void
}

; CHECK-LABEL: tests(
; CHECK: setp.lt.ftz.f32
define i1 @tests(half %x, half %y) #0 {
  %least = call half @llvm.minnum.f16(half %x, half %y)
  %is_less = fcmp olt half %least, %y
  %is_subnormal = call i1 @llvm.is.fpclass.f16(half %x, i32 144)
  %r = and i1 %is_less, %is_subnormal
  ret i1 %r
}

; CHECK-LABEL: reduction(
; CHECK-COUNT-2: add.rn.f16
define half @reduction(half %first, <2 x half> %rest) #0 {
  %r = call half @llvm.vector.reduce.fadd.v2f16(half %first, <2 x half> %rest)
  ret half %r
}

; CHECK-LABEL: bfloats(
; CHECK: add.rn.bf16
define i1 @bfloats(bfloat %x, bfloat %y) #0 {
  %sum = fadd bfloat %x, %y
  %fused = call bfloat @llvm.fma.bf16(bfloat %sum, bfloat %x, bfloat %y)
  %r = fcmp ogt bfloat %fused, %y
  ret i1 %r
}

; CHECK-LABEL: flushes_all(
; CHECK: add.rn.ftz.f16
define half @flushes_all(half %x, half %y) "denormal-fp-math"="preserve-sign,preserve-sign" {
  %r = fadd half %x, %y
  ret half %r
}

attributes #0 = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }

declare half @llvm.fma.f16(half, half, half)
declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
declare half @llvm.minnum.f16(half, half)
declare i1 @llvm.is.fpclass.f16(half, i32)
declare half @llvm.vector.reduce.fadd.v2f16(half, <2 x half>)
