; The library's sine stays the hardware's once it is inlined, and the user's is still lowered.

; RUN: %opt -mcpu=gfx90a -passes='gpu-mark-library-math,always-inline,gpu-lower-math' -S %s | FileCheck %s
; RUN: %opt -mcpu=gfx90a -passes='default<O2>' -S %s | FileCheck %s --check-prefix=O2

target triple = "amdgcn-amd-amdhsa"

define internal float @__ocml_native_sin_f32(float noundef %x) alwaysinline {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @native(
; CHECK-NEXT: call float @llvm.sin.f32(float %x) [[MARKED:#[0-9]+]]
; O2-LABEL: @native(
; O2-NEXT: call float @llvm.sin.f32(float %x)
; O2-NEXT: ret float
define float @native(float noundef %x) {
  %r = call float @__ocml_native_sin_f32(float %x)
  ret float %r
}

; CHECK-LABEL: @precise(
; CHECK-NEXT: call float @__ocml_sin_f32(float %x)
; O2-LABEL: @precise(
; O2-NOT: call float @llvm.sin.f32
; O2: ret float
define float @precise(float noundef %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK: attributes [[MARKED]] = { "gpupasses-library-math" }
declare float @llvm.sin.f32(float)
