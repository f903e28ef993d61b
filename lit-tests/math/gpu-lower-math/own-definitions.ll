; What happens when the module has a function under a library's name.

; RUN: split-file %s %t
; RUN: %opt -mcpu=gfx90a -passes=gpu-lower-math -S %t/linked.ll | FileCheck %t/linked.ll
; RUN: %opt -mcpu=gfx90a -passes=gpu-lower-math -S %t/specialized.ll | FileCheck %t/specialized.ll
; RUN: %opt -mcpu=gfx90a -passes=gpu-legalize %t/specialized.ll | %to-binary gfx90a
; RUN: %opt -mcpu=sm_90 -passes='gpu-lower-math<vendor>' -S %t/wrapper.ll | FileCheck %t/wrapper.ll
; RUN: %opt -mcpu=sm_90 -passes='gpu-legalize<vendor>' %t/wrapper.ll | %to-binary sm_90
; RUN: not %opt -passes='gpu-lower-math<vendor>' -S %t/misdeclared.ll 2>&1 | FileCheck %t/misdeclared.ll

;--- linked.ll
target triple = "amdgcn-amd-amdhsa"
define double @__ocml_sin_f64(double %x) {
  ret double %x
}
; CHECK: = call double @__ocml_sin_f64(double %{{.+}})
define double @f(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
declare double @llvm.sin.f64(double)

;--- specialized.ll
target triple = "amdgcn-amd-amdhsa"
; CHECK: define internal double @__ocml_pow_f64(double %x)
define internal double @__ocml_pow_f64(double %x) {
  %square = fmul double %x, %x
  ret double %square
}
; CHECK: %r = call double @__ocml_pow_f64.fresh(double %{{.+}}, double %{{.+}})
define double @f(double %x, double %y) {
  %square = call double @__ocml_pow_f64(double %x)
  %r = call double @llvm.pow.f64(double %square, double %y)
  ret double %r
}
declare double @llvm.pow.f64(double, double)

;--- wrapper.ll
target triple = "nvptx64-nvidia-cuda"
; CHECK: %r = call double @__nv_log.fresh(double %{{.+}})
define double @__nv_log(double %x) {
  %r = call double @llvm.log.f64(double %x)
  ret double %r
}
declare double @llvm.log.f64(double)

;--- misdeclared.ll
target triple = "nvptx64-nvidia-cuda"
; CHECK: error: {{.*}}@f: @__nv_log is declared as float (float), but the library's function is double (double)
declare float @__nv_log(float)
define double @f(double %x) {
  %r = call double @llvm.log.f64(double %x)
  ret double %r
}
declare double @llvm.log.f64(double)
