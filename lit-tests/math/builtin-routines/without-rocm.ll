; Where OCML is not found the portable routines stand in, with one warning for a whole pipeline.
; DEFINE: %{bare} = %python %inputs/without_libraries.py %opt -mcpu=gfx90a -S %s -o %t.ll
; RUN: %{bare} -passes=gpu-legalize 2>&1 | FileCheck %s --check-prefix=WARNED --implicit-check-not=warning:
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary gfx90a < %t.ll
; RUN: %{bare} -passes='default<O2>' 2>&1 | FileCheck %s --check-prefix=WARNED --implicit-check-not=warning:
; RUN: %to-binary gfx90a < %t.ll
; RUN: %{bare} -passes='gpu-legalize<portable>' 2>&1 | count 0

; Under `vendor` nothing stands in, nor for a library that the user chose.
; RUN: not %{bare} -passes='gpu-legalize<vendor>' 2>&1 | FileCheck %s --check-prefix=VENDOR
; RUN: not %opt -mcpu=gfx90a -passes='gpu-legalize<rocm=absent>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=CHOSEN

; WARNED: warning: {{.*}}math uses the portable routines, because no usable ocml.bc was found
; WARNED: give the parameter 'portable'
; VENDOR: error: {{.*}}__ocml_{{.*}} is needed, but no usable ocml.bc was found
; CHOSEN: error: {{.*}}cannot use absent/ocml.bc

target triple = "amdgcn-amd-amdhsa"

; The back end keeps what it does right.
; CHECK-LABEL: @by_the_back_end(
; CHECK-NEXT:  call float @llvm.exp.f32(
define float @by_the_back_end(float %x) {
  %r = call float @llvm.exp.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @by_every_name(
; CHECK-NOT:   call {{.*}}@{{__ocml|erf|llvm.exp}}
define <2 x double> @by_every_name(double %x, <2 x double> %z) {
  %power = call double @llvm.exp.f64(double %x)
  %error = call double @erf(double %power)
  %angle = call double @__ocml_atan_f64(double %error)
  %number = insertelement <2 x double> %z, double %angle, i32 0
  %r = call <2 x double> @cexp(<2 x double> %number)
  ret <2 x double> %r
}

declare float @llvm.exp.f32(float)
declare double @llvm.exp.f64(double)
declare double @erf(double)
declare double @__ocml_atan_f64(double)
declare <2 x double> @cexp(<2 x double>)
