; LLVM's verifier accepts these, and no back end gives them a meaning.
; DEFINE: %{check} = FileCheck %s --implicit-check-not='internal error'
; RUN: not %opt %nvptx -passes=gpu-legalize -disable-output %s 2>&1 | %{check}
; RUN: not %opt %amdgpu -passes='gpu-legalize<no-verify>' -disable-output %s 2>&1 | %{check}

; CHECK:      4 problems
; CHECK-NEXT: the types of @llvm.powi.f32.v2i32 differ in their lanes
; CHECK-NEXT: the types of @llvm.ldexp.v3f16.v2i32 differ
; CHECK-NEXT: the types of @llvm.frexp.v2f32.i32 differ
; CHECK-NEXT: the types of @llvm.fptosi.sat.i128.v2f32 differ
define void @mismatched(float %x, <2 x float> %pair, <3 x half> %triple, <2 x i32> %n) {
  call float @llvm.powi.f32.v2i32(float %x, <2 x i32> %n)
  call <3 x half> @llvm.ldexp.v3f16.v2i32(<3 x half> %triple, <2 x i32> %n)
  call { <2 x float>, i32 } @llvm.frexp.v2f32.i32(<2 x float> %pair)
  call i128 @llvm.fptosi.sat.i128.v2f32(<2 x float> %pair)
  ret void
}

declare float @llvm.powi.f32.v2i32(float, <2 x i32>)
declare <3 x half> @llvm.ldexp.v3f16.v2i32(<3 x half>, <2 x i32>)
declare { <2 x float>, i32 } @llvm.frexp.v2f32.i32(<2 x float>)
declare i128 @llvm.fptosi.sat.i128.v2f32(<2 x float>)
