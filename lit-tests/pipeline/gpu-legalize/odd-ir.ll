; Valid IR that front ends rarely emit. Each must come out as something that compiles.

; RUN: split-file %s %t
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize -S %t/any-target.ll -o %t.ll
; RUN: %to-binary sm_90 -O0 < %t.ll
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %t/any-target.ll | %to-binary gfx90a -O0

; Also with no processor, with 32-bit addresses, and with no triple, which counts as a CPU module.
; RUN: %opt %nvptx -passes=gpu-legalize %t/any-target.ll | %to-binary sm_75
; RUN: %opt %amdgpu -passes=gpu-legalize %t/any-target.ll | %to-binary gfx1100
; RUN: %opt -mtriple=nvptx-nvidia-cuda -passes=gpu-legalize %t/any-target.ll | llc -mcpu=sm_75 -o %t.ptx
; RUN: %opt -passes=gpu-legalize -S %t/any-target.ll -o %t.ll
; RUN: opt -S %t/any-target.ll | diff - %t.ll

; RUN: %opt %nvptx -passes='gpu-lower-math<vendor>' -S %t/bundle.ll | FileCheck %t/bundle.ll
; RUN: %opt -passes=gpu-legalize -S %t/two-processors.ll | FileCheck %t/two-processors.ll

;--- any-target.ll
define double @tail_call(double %x) {
  %r = musttail call double @llvm.exp.f64(double %x)
  ret double %r
}

define double @tail_call_of_libm(double %x) {
  %r = musttail call double @erf(double %x)
  ret double %r
}

define double @unwinds(double %x) personality ptr @personality {
  %r = invoke double @cbrt(double %x) to label %fine unwind label %thrown
fine:
  ret double %r
thrown:
  %exception = landingpad { ptr, i32 } cleanup
  ret double 0.0
}

define i32 @personality() {
  ret i32 0
}

define <2 x double> @poison_operands(double %x) {
  %power = call double @llvm.powi.f64.i32(double %x, i32 poison)
  %lanes = insertelement <2 x double> poison, double %power, i32 0
  %sine = call <2 x double> @llvm.sin.v2f64(<2 x double> %lanes)
  %r = frem <2 x double> %sine, poison
  ret <2 x double> %r
}

define double @unreachable_cycle(double %x, i32 %n) {
  ret double %x
never:
  %own = call double @llvm.powi.f64.i32(double %own, i32 1)
  %first = call double @llvm.sin.f64(double %second)
  %second = call double @llvm.powi.f64.i32(double %first, i32 %n)
  br label %never
}

define internal double @0(double %0) {
  %2 = call double @llvm.sin.f64(double %0)
  ret double %2
}

define internal double @"latin\E9"(double %"\FF") noinline {
  %"\FE" = call double @llvm.exp.f64(double %"\FF")
  %r = call double @0(double %"\FE")
  ret double %r
}

define double @takes_an_address(ptr %out, double %x) {
  store ptr @erf, ptr %out
  %r = call double @"latin\E9"(double %x)
  ret double %r
}

declare double @erf(double)
declare double @cbrt(double)
declare double @llvm.exp.f64(double)
declare double @llvm.sin.f64(double)
declare <2 x double> @llvm.sin.v2f64(<2 x double>)
declare double @llvm.powi.f64.i32(double, i32)

;--- bundle.ll
; CHECK: call double @__nv_exp(double %x) [ "tag"(i32 7) ]
define double @with_a_bundle(double noundef %x) {
  %r = call double @llvm.exp.f64(double %x) [ "tag"(i32 7) ]
  ret double %r
}
declare double @llvm.exp.f64(double)

;--- two-processors.ll
target triple = "amdgcn-amd-amdhsa"

; CHECK: call float @__ocml_sin_f32(
define float @older(float %x) noinline optnone "target-cpu"="gfx803" {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK: call float @__ocml_sin_f32.fresh(
define float @newer(float %x) noinline optnone "target-cpu"="gfx1100" {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK: define internal {{.*}}@__ocml_sin_f32({{.*}} [[OLDER:#[0-9]+]] {
; CHECK: define internal {{.*}}@__ocml_sin_f32.fresh({{.*}} [[NEWER:#[0-9]+]] {
; CHECK-DAG: attributes [[OLDER]] = {{.*}}"target-cpu"="gfx803"
; CHECK-DAG: attributes [[NEWER]] = {{.*}}"target-cpu"="gfx1100"
declare float @llvm.sin.f32(float)
