; RUN: %opt %nvptx -passes='gpu-lower-libm<vendor>' -S %s | FileCheck %s --check-prefixes=CHECK,NV
; RUN: %opt %amdgpu -passes='gpu-lower-libm<vendor>' -S %s | FileCheck %s --check-prefixes=CHECK,AMD
; RUN: opt %nvptx -S %s -o %t.ll
; RUN: %opt %nvptx -passes='gpu-lower-libm<no-libm>' -S %s | diff - %t.ll
; RUN: %opt %nvptx -passes='gpu-legalize<no-libm>' -S %s | FileCheck %s --check-prefix=OFF

; OFF: call double @erf(

; CHECK-LABEL: @each_type(
; NV-NEXT:  %a = call double @__nv_erf(double %x)
; NV-NEXT:  [[A:%.+]] = freeze double %a
; NV-NEXT:  %b = call double @__nv_erf(double [[A]])
; NV-NEXT:  %c = call nnan float @__nv_cbrtf(float %y)
; NV:       call float @__nv_log1pf(float
; AMD-NEXT: %a = call double @__ocml_erf_f64(double %x)
; AMD-NEXT: [[A:%.+]] = freeze double %a
; AMD-NEXT: %b = call double @__ocml_erf_f64(double [[A]])
; AMD-NEXT: %c = call nnan float @__ocml_cbrt_f32(float %y)
; AMD:      call float @__ocml_log1p_f32(float
; CHECK-NEXT: %d = fptrunc float
define void @each_type(double noundef %x, float noundef %y, half noundef %z) {
  %a = call double @erf(double %x)
  %b = call double @erfl(double %a)
  %c = call nnan float @cbrtf(float %y)
  %d = call half @log1pf16(half %z)
  ret void
}

; CHECK-LABEL: @native(
; CHECK-NEXT: %r = call float @llvm.sqrt.f32(float %x)
define float @native(float noundef %x) {
  %r = call float @sqrtf(float %x)
  ret float %r
}

; CHECK-LABEL: @pointer_results(
; NV:  call void @__nv_sincos(double %x, ptr
; AMD: call double @__ocml_sincos_f64(double %x, ptr addrspace(5)
; CHECK: store double {{.*}}, ptr %s
; CHECK: store double {{.*}}, ptr addrspace(1) %c
define void @pointer_results(double noundef %x, ptr %s, ptr addrspace(1) %c) {
  call void @sincos(double %x, ptr %s, ptr addrspace(1) %c)
  ret void
}

; CHECK-LABEL: @invoked(
; CHECK-NEXT: %r = call double @{{__nv_erf|__ocml_erf_f64}}(double %x) [ "tag"(i32 7) ]
; CHECK-NEXT: br label %done
define double @invoked(double noundef %x) personality ptr null {
  %r = invoke double @erf(double %x) [ "tag"(i32 7) ] to label %done unwind label %failed
done:
  ret double %r
failed:
  %caught = landingpad {ptr, i32} cleanup
  ret double 0.0
}

; CHECK-LABEL: @tail(
; CHECK-NEXT: %r = call double @{{__nv_erf|__ocml_erf_f64}}(double %x)
define double @tail(double noundef %x) {
  %r = musttail call double @erf(double %x)
  ret double %r
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT: call double @tan(double %x)
; CHECK-NEXT: call float @cos(float %y)
; CHECK-NEXT: call double @log(double %x, double %x)
; CHECK-NEXT: call double @powi(double %x, i32 3)
; CHECK-NEXT: call fp128 @expl(
define void @untouched(double noundef %x, float noundef %y, fp128 %z) {
  %defined = call double @tan(double %x)
  %other_type = call float @cos(float %y)
  %other_count = call double @log(double %x, double %x)
  %not_in_c = call double @powi(double %x, i32 3)
  %wide = call fp128 @expl(fp128 %z)
  ret void
}

; CHECK-LABEL: define double @tan(
; CHECK-NEXT: ret double %x
define double @tan(double noundef %x) {
  ret double %x
}

; CHECK-NOT: @erf(
; CHECK: declare float @cos(float)
; CHECK: declare double @acosh(double)
declare double @erf(double)
declare double @erfl(double)
declare float @cbrtf(float)
declare half @log1pf16(half)
declare float @sqrtf(float)
declare void @sincos(double, ptr, ptr addrspace(1))
declare float @cos(float)
declare double @log(double, double)
declare double @powi(double, i32)
declare fp128 @expl(fp128)
declare double @acosh(double)
