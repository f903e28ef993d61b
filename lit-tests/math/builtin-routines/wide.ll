; RUN: %opt -passes=gpu-legalize -S %s | FileCheck %s --implicit-check-not=__nv_ --implicit-check-not=alloca
; RUN: %opt -passes='gpu-lower-math<vendor>' -S %s | FileCheck %s --check-prefix=VENDOR --implicit-check-not=__gpupasses
; RUN: %opt %amdgpu -passes=gpu-lower-math -S %s | FileCheck %s --check-prefix=AMDGPU --implicit-check-not="@__gpupasses{{[a-z0-9_]*}}("

; VENDOR: call float @__nv_sinf(
; VENDOR: call double @__nv_pow(
; AMDGPU: call float @__ocml_sin_f32(

target triple = "nvptx64-nvidia-cuda"

; CHECK: @__gpupasses_turns_per_radian = internal addrspace(1) constant [20 x i64]
; CHECK-NOT: @__gpupasses_turns_per_radian{{.*}} =

; The one branch is to the large angles, which need no loop and no memory.
; CHECK-LABEL: @sine_of_float(
; CHECK-NOT: load
; CHECK: br i1
; CHECK-NOT: {{load|br i1}}
; CHECK: ret float
define float @sine_of_float(float %x) {
  %r = call float @llvm.sin.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @sine_of_double(
; CHECK: br i1
; CHECK-COUNT-4: load i64, ptr addrspace(1)
; CHECK-NOT: {{load|br i1}}
; CHECK: ret double
define double @sine_of_double(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}

; The routine branches on its operand, which the intrinsic allowed to be poison.
; CHECK-LABEL: @poison_is_frozen(
; CHECK-NOT: br i1
; CHECK: freeze double %x
define double @poison_is_frozen(double %x) {
  %r = call double @llvm.log.f64(double %x)
  ret double %r
}

; CHECK-LABEL: @logarithm_of_float(
; CHECK-NOT: {{ br }}
; CHECK: asm "lg2.approx.ftz.f32
; CHECK-NOT: {{ br }}
; CHECK: ret float
define float @logarithm_of_float(float %x) {
  %r = call float @llvm.log2.f32(float %x)
  ret float %r
}

; CHECK-LABEL: @power_has_one_branch(
; CHECK-NOT: fdiv
; CHECK: br i1
; CHECK-NOT: {{fdiv|br i1}}
; CHECK: ret double
define double @power_has_one_branch(double %x, double %y) {
  %r = call double @llvm.pow.f64(double %x, double %y)
  ret double %r
}

; CHECK-LABEL: @approximate_power(
; CHECK-NOT: {{fcmp|select}}
; CHECK: asm "lg2.approx.ftz.f32
; CHECK-NEXT: fmul
; CHECK: br i1
; CHECK: ret float
define float @approximate_power(float %x, float %y) {
  %r = call afn float @llvm.pow.f32(float %x, float %y)
  ret float %r
}

; The usual case is decided before the loop.
; CHECK-LABEL: @remainder(
; CHECK-NOT: fdiv
; CHECK: asm "rcp.approx.ftz.f32
; CHECK-COUNT-2: call float @llvm.fma.f32
; CHECK: br i1
; CHECK: loop{{.*}}:
; CHECK-NOT: {{frem|fdiv}}
; CHECK: ret float
define float @remainder(float %x, float %y) {
  %r = frem float %x, %y
  ret float %r
}

declare float @llvm.sin.f32(float)
declare double @llvm.sin.f64(double)
declare double @llvm.log.f64(double)
declare float @llvm.log2.f32(float)
declare float @llvm.pow.f32(float, float)
declare double @llvm.pow.f64(double, double)
