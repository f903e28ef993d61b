; RUN: env GPUPASSES_OPTIONS=portable %opt %nvptx -mcpu=sm_90 -passes='default<O2>' -S %s | FileCheck %s --check-prefixes=CHECK,FOLDED --implicit-check-not=approx
; RUN: env GPUPASSES_OPTIONS=portable %opt %amdgpu -mcpu=gfx90a -passes='default<O2>' -S %s | FileCheck %s --check-prefixes=CHECK,FOLDED --implicit-check-not=ocml
; RUN: %opt %amdgpu -mcpu=gfx90a -passes='gpu-legalize<portable>' -S %s | FileCheck %s --implicit-check-not=ocml
; RUN: not %opt %nvptx -passes='gpu-legalize<portable;vendor>' -S %s 2>&1 | FileCheck %s --check-prefix=BOTH

; BOTH: error: {{.*}}'vendor' and 'portable' ask for different bits

; The correctly rounded result, which the host's libm would fold this to, is 1 ULP away.
; CHECK-LABEL: @constant(
; FOLDED-NEXT: ret float 0x3FEAED54A0000000
define float @constant() {
  %r = call float @llvm.sin.f32(float 1.0)
  ret float %r
}

; CHECK-LABEL: @relaxed(
; CHECK-NOT:   {{afn|fast|llvm.exp|fmuladd|fpmath}}
; CHECK:       call float @llvm.sqrt.f32(float %{{.*}}){{$}}
; CHECK-NEXT:  call float @llvm.fma.f32(
; CHECK-NOT:   unsafe-fp-math
define float @relaxed(float %x) "unsafe-fp-math"="true" {
  %power = call fast float @llvm.exp.f32(float %x)
  %root = call afn float @llvm.sqrt.f32(float %power), !fpmath !{float 3.0}
  %r = call float @llvm.fmuladd.f32(float %root, float %x, float %x)
  ret float %r
}

declare float @llvm.sin.f32(float)
declare float @llvm.exp.f32(float)
declare float @llvm.sqrt.f32(float)
declare float @llvm.fmuladd.f32(float, float, float)
