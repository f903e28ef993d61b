; Under `vendor` and without the library, a later link may still bring a libm.
; RUN: %without-cuda %opt -passes='gpu-legalize<vendor>' -S %s 2>&1 | FileCheck %s
; RUN: env GPUPASSES_LIBDEVICE=%t.none not %opt -passes='gpu-legalize<vendor>' -S %s 2>&1 | FileCheck %s --check-prefix=BAD
; REQUIRES: no-system-cuda

; CHECK: warning: {{.*}}another file must define @erf, because
; CHECK: call double @erf(double %x)
; CHECK: call double @llvm.floor.f64(
; BAD: error: {{.*}}.none

target triple = "nvptx64-nvidia-cuda"

define double @f(double %x) {
  %special = call double @erf(double %x)
  %r = call double @floor(double %special)
  ret double %r
}

declare double @erf(double)
declare double @floor(double)
