; Before GFX9 the back end packs no pairs, and before GFX8 it would crash on the fence.
; RUN: %opt %amdgpu -mcpu=gfx700 -passes=amdgpu-fix-constant-lanes -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not=llvm.arithmetic.fence < %t.ll
; RUN: llc -mcpu=gfx700 %t.ll -o /dev/null

; CHECK: insertelement <2 x half> %v, half 0xH8000, i32 0
define <2 x half> @low_lane(<2 x half> %v) {
  %r = insertelement <2 x half> %v, half -0.0, i32 0
  ret <2 x half> %r
}
