; RUN: %opt %nvptx -passes=gpu-drop-predicates -S %s | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %s -o %t.ll
; RUN: not grep '= frem' %t.ll
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK-LABEL: @reals(
; CHECK-NEXT:  %rest = frem nsz <2 x float> %x, %y
; CHECK-NEXT:  %whole = call <2 x float> @llvm.trunc.v2f32(<2 x float> %rest)
; CHECK-NEXT:  %r = fptosi <2 x float> %whole to <2 x i128>
; CHECK-NEXT:  %low = trunc <2 x i128> %r to <2 x i32>
define <2 x i32> @reals(<2 x float> %x, <2 x float> %y, <2 x i1> %mask, i32 %n) {
  %rest = call nsz <2 x float> @llvm.vp.frem.v2f32(<2 x float> %x, <2 x float> %y, <2 x i1> %mask, i32 %n)
  %whole = call <2 x float> @llvm.vp.roundtozero.v2f32(<2 x float> %rest, <2 x i1> %mask, i32 %n)
  %r = call <2 x i128> @llvm.vp.fptosi.v2i128.v2f32(<2 x float> %whole, <2 x i1> %mask, i32 %n)
  %low = call <2 x i32> @llvm.vp.trunc.v2i32.v2i128(<2 x i128> %r, <2 x i1> %mask, i32 %n)
  ret <2 x i32> %low
}

; A division must not see the lanes that are masked off.
; CHECK-LABEL: @integers(
; CHECK-NEXT:  %size = call <2 x i32> @llvm.abs.v2i32(<2 x i32> %x, i1 false)
; CHECK-NEXT:  %r = call <2 x i32> @llvm.vp.udiv.v2i32(
define <2 x i32> @integers(<2 x i32> %x, <2 x i1> %mask, i32 %n) {
  %size = call <2 x i32> @llvm.vp.abs.v2i32(<2 x i32> %x, i1 false, <2 x i1> %mask, i32 %n)
  %r = call <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32> %x, <2 x i32> %size, <2 x i1> %mask, i32 %n)
  ret <2 x i32> %r
}

declare <2 x float> @llvm.vp.frem.v2f32(<2 x float>, <2 x float>, <2 x i1>, i32)
declare <2 x float> @llvm.vp.roundtozero.v2f32(<2 x float>, <2 x i1>, i32)
declare <2 x i128> @llvm.vp.fptosi.v2i128.v2f32(<2 x float>, <2 x i1>, i32)
declare <2 x i32> @llvm.vp.trunc.v2i32.v2i128(<2 x i128>, <2 x i1>, i32)
declare <2 x i32> @llvm.vp.abs.v2i32(<2 x i32>, i1, <2 x i1>, i32)
declare <2 x i32> @llvm.vp.udiv.v2i32(<2 x i32>, <2 x i32>, <2 x i1>, i32)
