; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize -S %s | FileCheck %s --implicit-check-not=gpupasses-supplied --implicit-check-not=@__nv_frexp --implicit-check-not=@__nv_erfc

target triple = "nvptx64-nvidia-cuda"

; The library's code is inlined and its result stays in registers. The user's is not optimized.
; CHECK-LABEL: @ordinary(
; CHECK-NOT: alloca
; CHECK: %wasteful = add i32 {{.*}}, 0
define i32 @ordinary(double %x) {
  %slot = alloca i32
  %erfc = call double @__nv_erfc(double %x)
  %fraction = call double @__nv_frexp(double %erfc, ptr %slot)
  %exponent = load i32, ptr %slot
  %wasteful = add i32 %exponent, 0
  ret i32 %wasteful
}

; CHECK-LABEL: @unoptimized(
; CHECK-NEXT: call double @__nv_erf(double %x)
define double @unoptimized(double %x) noinline optnone {
  %r = call double @__nv_erf(double %x)
  ret double %r
}

; CHECK-LABEL: @small(
; CHECK-NEXT: call double @__nv_erf(double %x)
; CHECK-NEXT: call double @__nv_erf(double %once)
define double @small(double %x) optsize {
  %once = call double @__nv_erf(double %x)
  %twice = call double @__nv_erf(double %once)
  ret double %twice
}

; CHECK-LABEL: define internal void @users_own_unused(
define internal void @users_own_unused() {
  ret void
}

; CHECK: define internal double @__nv_erf(
declare double @__nv_erf(double)
declare double @__nv_erfc(double)
declare double @__nv_frexp(double, ptr)
