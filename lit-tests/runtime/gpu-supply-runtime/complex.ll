; The driver stands in for the vendor's library.
; RUN: %opt %nvptx -passes='gpu-supply-runtime<vendor>' -S %s | sed -E 's/@(c|__mul|__div)/@our_\1/g' \
; RUN:   | %run-on-host %S/Inputs/complex.c | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | llc -mcpu=sm_80 | not grep '\.extern'
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

@used = addrspace(1) global [24 x ptr] [
  ptr @casin, ptr @cacos, ptr @catan, ptr @casinh, ptr @cacosh, ptr @catanh,
  ptr @cexp, ptr @clog, ptr @csqrt, ptr @csin, ptr @ccos, ptr @ctan, ptr @csinh,
  ptr @ccosh, ptr @ctanh, ptr @conj, ptr @cproj, ptr @cpow, ptr @__muldc3, ptr @__divdc3,
  ptr @cabs, ptr @carg, ptr @creal, ptr @cimag
]

declare {double, double} @cexp(double, double)
declare {double, double} @clog(double, double)
declare {double, double} @csqrt(double, double)
declare {double, double} @csin(double, double)
declare {double, double} @ccos(double, double)
declare {double, double} @ctan(double, double)
declare {double, double} @csinh(double, double)
declare {double, double} @ccosh(double, double)
declare {double, double} @ctanh(double, double)
declare {double, double} @casin(double, double)
declare {double, double} @cacos(double, double)
declare {double, double} @catan(double, double)
declare {double, double} @casinh(double, double)
declare {double, double} @cacosh(double, double)
declare {double, double} @catanh(double, double)
declare {double, double} @conj(double, double)
declare {double, double} @cproj(double, double)
declare {double, double} @cpow(double, double, double, double)
declare {double, double} @__muldc3(double, double, double, double)
declare {double, double} @__divdc3(double, double, double, double)
declare double @cabs(double, double)
declare double @carg(double, double)
declare double @creal(double, double)
declare double @cimag(double, double)
