; Only the linker loads the plugin.

; REQUIRES: ld.lld
; RUN: split-file %s %t
; DEFINE: %{link} = ld.lld -shared --no-undefined --load-pass-plugin=%plugin -plugin-opt=mcpu=gfx90a -o %t/out
; DEFINE: %{compile} = opt %amdgpu -mcpu=gfx90a

; RUN: %{compile} %t/kernel.ll -o %t/kernel.bc && %{compile} %t/helpers.ll -o %t/helpers.bc
; RUN: %{link} %t/kernel.bc %t/helpers.bc
; RUN: %{link} --lto-O0 %t/kernel.bc %t/helpers.bc
; RUN: %{compile} -module-summary %t/kernel.ll -o %t/kernel.thin && %{compile} -module-summary %t/helpers.ll -o %t/helpers.thin
; RUN: %{link} %t/kernel.thin %t/helpers.thin

; RUN: not %{link} -u wide %t/kernel.bc %t/helpers.bc 2>&1 | FileCheck %s --implicit-check-not='Stack dump'
; CHECK: error: {{.*}}@wide: {{.*}}fmul on fp128

;--- kernel.ll
declare hidden double @sine(double)
define protected amdgpu_kernel void @kernel(ptr addrspace(1) %data) {
  %x = load double, ptr addrspace(1) %data
  %y = call double @sine(double %x)
  store double %y, ptr addrspace(1) %data
  ret void
}

;--- helpers.ll
declare double @llvm.sin.f64(double)
define hidden double @sine(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}
define hidden fp128 @wide(fp128 %x) {
  %r = fmul fp128 %x, %x
  ret fp128 %r
}
