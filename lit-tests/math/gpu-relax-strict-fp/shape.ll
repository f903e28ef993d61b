; RUN: %opt %nvptx -passes=gpu-relax-strict-fp -S %s | FileCheck %s --implicit-check-not=constrained --implicit-check-not=strictfp
; RUN: %opt %amdgpu -passes=gpu-relax-strict-fp -S %s | FileCheck %s --implicit-check-not=constrained --implicit-check-not=strictfp
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | llc -mcpu=sm_80 -mattr=+ptx80 | not grep '\.extern'
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK-LABEL: @arithmetic(
; CHECK-NEXT: %sum = fadd nsz <2 x float> %x, %y
; CHECK-NEXT: %ratio = fdiv <2 x float> %sum, %y
; CHECK-NEXT: %rest = frem <2 x float> %ratio, %x
; CHECK-NEXT: %r = fcmp ule <2 x float> %rest, %y
; CHECK-NEXT: select
define <2 x float> @arithmetic(<2 x float> %x, <2 x float> %y) strictfp {
  %sum = call nsz <2 x float> @llvm.experimental.constrained.fadd.v2f32(<2 x float> %x, <2 x float> %y, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %ratio = call <2 x float> @llvm.experimental.constrained.fdiv.v2f32(<2 x float> %sum, <2 x float> %y, metadata !"round.tonearest", metadata !"fpexcept.ignore") strictfp
  %rest = call <2 x float> @llvm.experimental.constrained.frem.v2f32(<2 x float> %ratio, <2 x float> %x, metadata !"round.dynamic", metadata !"fpexcept.maytrap") strictfp
  %r = call <2 x i1> @llvm.experimental.constrained.fcmps.v2f32(<2 x float> %rest, <2 x float> %y, metadata !"ule", metadata !"fpexcept.strict") strictfp
  %chosen = select <2 x i1> %r, <2 x float> %x, <2 x float> %y
  ret <2 x float> %chosen
}

; CHECK-LABEL: @functions(
; CHECK-NEXT: %x = sitofp i128 %wide to double
; CHECK-NEXT: %sine = call double @llvm.sin.f64(double %x)
; CHECK-NEXT: %power = call double @llvm.powi.f64.i32(double %sine, i32 %n)
; CHECK-NEXT: %named = call double @erf(double %power){{$}}
; CHECK-NEXT: %r = call i64 @llvm.lround.i64.f64(double %named)
define i64 @functions(i128 %wide, i32 %n) strictfp {
  %x = call double @llvm.experimental.constrained.sitofp.f64.i128(i128 %wide, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %sine = call double @llvm.experimental.constrained.sin.f64(double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %power = call double @llvm.experimental.constrained.powi.f64(double %sine, i32 %n, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %named = call double @erf(double %power) strictfp
  %r = call i64 @llvm.experimental.constrained.lround.i64.f64(double %named, metadata !"fpexcept.strict") strictfp
  ret i64 %r
}

declare double @erf(double)
declare <2 x float> @llvm.experimental.constrained.fadd.v2f32(<2 x float>, <2 x float>, metadata, metadata)
declare <2 x float> @llvm.experimental.constrained.fdiv.v2f32(<2 x float>, <2 x float>, metadata, metadata)
declare <2 x float> @llvm.experimental.constrained.frem.v2f32(<2 x float>, <2 x float>, metadata, metadata)
declare <2 x i1> @llvm.experimental.constrained.fcmps.v2f32(<2 x float>, <2 x float>, metadata, metadata)
declare double @llvm.experimental.constrained.sitofp.f64.i128(i128, metadata, metadata)
declare double @llvm.experimental.constrained.sin.f64(double, metadata, metadata)
declare double @llvm.experimental.constrained.powi.f64(double, i32, metadata, metadata)
declare i64 @llvm.experimental.constrained.lround.i64.f64(double, metadata)
