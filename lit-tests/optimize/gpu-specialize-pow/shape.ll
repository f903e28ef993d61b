; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-specialize-pow -S %s | FileCheck %s --check-prefixes=CHECK,NVPTX
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-specialize-pow -S %s | FileCheck %s --check-prefixes=CHECK,AMDGPU
; RUN: %opt %nvptx -mcpu=sm_90 -passes='gpu-specialize-pow<vendor>' -S %s | not grep fmul
; RUN: %opt %nvptx -mcpu=sm_90 -passes='default<O2>' -pass-remarks=gpu-specialize-pow %s 2>%t | %to-binary sm_90
; RUN: grep 'specialized llvm.pow on double for its constant operand' %t

; CHECK-LABEL: @cube(
; CHECK-NEXT:  [[SQUARE:%.+]] = fmul double %x, %x
; CHECK-NEXT:  %r = fmul double [[SQUARE]], %x
define double @cube(double %x) {
  %r = call reassoc double @llvm.pow.f64(double %x, double 3.0)
  ret double %r
}

; CHECK-LABEL: @lanes(
; NVPTX-COUNT-2: rsqrt.approx
; AMDGPU-COUNT-2: @llvm.sqrt.f32
; CHECK-NOT: @llvm.pow
; CHECK: ret
define <2 x float> @lanes(<2 x float> %x) {
  %r = call <2 x float> @llvm.pow.v2f32(<2 x float> %x, <2 x float> <float -1.5, float -1.5>)
  ret <2 x float> %r
}

; The constant is log2(10).
; CHECK-LABEL: @base(
; CHECK: @llvm.fma.f64(double %{{.*}}, double 0x400A934F0979A371,
; CHECK-NOT: {{@llvm.pow|asm}}
; CHECK: ret
define double @base(double %y) {
  %r = call double @llvm.pow.f64(double 10.0, double %y)
  ret double %r
}

; CHECK-LABEL: @untouched(
; CHECK-COUNT-5: @llvm.pow
define double @untouched(double %x, <2 x float> %v) {
  %odd = call double @llvm.pow.f64(double %x, double 2.2)
  %large = call double @llvm.pow.f64(double %odd, double 100.0)
  %negative.base = call double @llvm.pow.f64(double -3.0, double %large)
  %approximate = call afn double @llvm.pow.f64(double %negative.base, double 7.0)
  %mixed = call <2 x float> @llvm.pow.v2f32(<2 x float> %v, <2 x float> <float 3.0, float 4.0>)
  ret double %approximate
}

; CHECK-LABEL: @small(
; CHECK-NEXT:  @llvm.pow
define double @small(double %x) optsize {
  %r = call double @llvm.pow.f64(double %x, double 7.0)
  ret double %r
}

declare double @llvm.pow.f64(double, double)
declare <2 x float> @llvm.pow.v2f32(<2 x float>, <2 x float>)
