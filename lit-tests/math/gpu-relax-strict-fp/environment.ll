; REQUIRES: llvm-19+
; RUN: not %opt %nvptx -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=NV
; RUN: not %opt %amdgpu -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=AMD --implicit-check-not=@upward
; RUN: %opt %nvptx -passes='gpu-legalize<no-verify>' -S %s | FileCheck %s --check-prefix=KEPT

; AMDGPU has a rounding mode, so the operations that honour it stay strict.
; RUN: sed 's/define float @divides/define internal float @divides/' %s > %t.ll
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize -S %t.ll | FileCheck %s --check-prefix=KEPT
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %t.ll | %to-binary gfx90a

; NV-DAG: @upward: NVPTX cannot compile llvm.set.rounding; round to nearest
; NV-DAG: @upward: NVPTX cannot compile llvm.experimental.constrained.fadd with round.upward; round to nearest
; KEPT: strictfp
; KEPT-NEXT: define float @upward(
; KEPT-NEXT: call void @llvm.set.rounding(i32 2)
; KEPT-NEXT: call float @llvm.experimental.constrained.fadd.f32(
define float @upward(float %x, float %y) strictfp {
  call void @llvm.set.rounding(i32 2) strictfp
  %r = call float @llvm.experimental.constrained.fadd.f32(float %x, float %y, metadata !"round.upward", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

; AMD: @divides: AMDGPU cannot compile llvm.experimental.constrained.fdiv with round.dynamic; round to nearest
define float @divides(float %x, float %y) strictfp {
  %r = call float @llvm.experimental.constrained.fdiv.f32(float %x, float %y, metadata !"round.dynamic", metadata !"fpexcept.ignore") strictfp
  ret float %r
}

declare void @llvm.set.rounding(i32)
declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.fdiv.f32(float, float, metadata, metadata)
