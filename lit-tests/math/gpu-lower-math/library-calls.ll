; RUN: %opt %nvptx -mcpu=sm_90 -passes='gpu-lower-math<vendor>' -S %s | FileCheck %s --check-prefixes=CHECK,NV --implicit-check-not=@llvm.acos --implicit-check-not=@llvm.pow
; RUN: %opt %amdgpu -mcpu=gfx90a -passes='function(gpu-lower-math<vendor>)' -S %s | FileCheck %s --check-prefixes=CHECK,AMD
; RUN: %opt -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 -passes=gpu-lower-math -S %s | FileCheck %s --check-prefix=SHADER

; CHECK-LABEL: @keeps_flags_and_location(
; NV-NEXT: %r = call nnan nsz double @__nv_sin(double %x), !dbg [[PLACE:![0-9]+]]
; AMD-NEXT: %r = call nnan nsz double @__ocml_sin_f64(double %x), !dbg [[PLACE:![0-9]+]]
; SHADER: call nnan nsz double @__ocml_sin_f64
define double @keeps_flags_and_location(double noundef %x) !dbg !3 {
  %r = call nnan nsz double @llvm.sin.f64(double %x), !dbg !5
  ret double %r
}

; AMDGPU compiles this, to the bare hardware approximation.
; CHECK-LABEL: @inexact_if_left(
; NV-NEXT: call float @__nv_sinf(float %x)
; AMD-NEXT: call float @__ocml_sin_f32(float %x)
; SHADER: call float @llvm.sin.f32(float %x)
define float @inexact_if_left(float noundef %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @approximate(
; NV-NEXT: call afn float @__nv_fast_logf(float %x)
; AMD-NEXT: call afn float @llvm.log.f32(float %x)
define float @approximate(float noundef %x) {
  %r = call afn float @llvm.log.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @lanes_of_half(
; CHECK: extractelement <2 x half> %x, i32 0
; CHECK: fpext half
; NV: call float @__nv_powf(
; AMD: call float @__ocml_pow_f32(
; CHECK: fptrunc float
; CHECK: extractelement <2 x half> %x, i32 1
; CHECK: %r = insertelement <2 x half>
define <2 x half> @lanes_of_half(<2 x half> %x, <2 x half> %y) {
  %r = call <2 x half> @llvm.pow.v2f16(<2 x half> %x, <2 x half> %y)
  ret <2 x half> %r
}

; CHECK-LABEL: @remainder(
; NV-NEXT: %r = call float @__nv_fmodf(float %x, float %y)
define float @remainder(float noundef %x, float noundef %y) {
  %r = frem float %x, %y
  ret float %r
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: call <4 x float> @llvm.sqrt.v4f32(
; CHECK-NEXT: call <4 x float> @llvm.floor.v4f32(
define <4 x float> @left_alone(<4 x float> %x) {
  %root = call <4 x float> @llvm.sqrt.v4f32(<4 x float> %x)
  %r = call <4 x float> @llvm.floor.v4f32(<4 x float> %root)
  ret <4 x float> %r
}

; CHECK: [[PLACE]] = !DILocation(line: 7, column: 3

declare double @llvm.sin.f64(double)
declare float @llvm.sin.f32(float)
declare float @llvm.log.f32(float)
declare <2 x half> @llvm.pow.v2f16(<2 x half>, <2 x half>)
declare <4 x float> @llvm.sqrt.v4f32(<4 x float>)
declare <4 x float> @llvm.floor.v4f32(<4 x float>)

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "kernel.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !4, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DISubroutineType(types: !{})
!5 = !DILocation(line: 7, column: 3, scope: !3)
