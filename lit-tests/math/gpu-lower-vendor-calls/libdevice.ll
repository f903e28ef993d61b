; DEFINE: %{bare} = %python %inputs/without_libraries.py
; RUN: %opt -passes='gpu-lower-vendor-calls<portable>' -S %s | FileCheck %s --check-prefixes=CHECK,PORTABLE
; RUN: %{bare} %opt -passes=gpu-lower-vendor-calls -S %s 2>&1 | FileCheck %s --check-prefixes=CHECK,TUNED --implicit-check-not=warning

; With the library in reach, under `vendor`, or before a link, the calls stay.
; RUN: opt -S %s -o %t.ll
; RUN: %opt -passes=gpu-lower-vendor-calls -S %s | diff - %t.ll
; RUN: %{bare} %opt -passes='gpu-lower-vendor-calls<vendor>' -S %s | diff - %t.ll
; RUN: %{bare} %opt -passes='gpu-lower-vendor-calls<no-verify>' -S %s | diff - %t.ll

; Only the name outside the catalogue needs the library.
; RUN: %{bare} not %opt -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefix=NEEDED
; NEEDED: error: {{.*}}@outside: __nv_erfinv is needed, but no usable libdevice.10.bc was found
; RUN: sed 's/call double @__nv_erfinv(\(.*\))/freeze \1/' %s | %{bare} %opt -mcpu=sm_90 -passes='default<O0>' -S | %to-binary sm_90

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @accurate(
; TUNED:       call double @__gpupasses_erf_f64(
; TUNED:       call float @__gpupasses_erf_f32(
; PORTABLE:    call double @__gpupasses_erf_f64_portable(
; PORTABLE:    call float @__gpupasses_erf_f32_portable(
; CHECK:       call float @llvm.sqrt.f32(
define float @accurate(double %x) {
  %wide = call double @__nv_erf(double %x)
  %narrow = fptrunc double %wide to float
  %again = call float @__nv_erff(float %narrow)
  %r = call float @__nv_sqrtf(float %again)
  ret float %r
}

; CHECK-LABEL: @fast(
; TUNED:       "lg2.approx.f32
; PORTABLE:    call float @__gpupasses_log_f32_portable(
define float @fast(float %x) {
  %r = call float @__nv_fast_logf(float %x)
  ret float %r
}

; CHECK-LABEL: @other_signatures(
; CHECK-NOT:   @__nv_
; CHECK:       store double {{.*}}, ptr %sine
; CHECK-NEXT:  store double {{.*}}, ptr %cosine
define void @other_signatures(double %x, i32 %n, ptr %sine, ptr %cosine) {
  %power = call double @__nv_powi(double %x, i32 %n)
  call void @__nv_sincos(double %power, ptr %sine, ptr %cosine)
  ret void
}

; CHECK-LABEL: @outside(
; CHECK-NEXT:  call double @__nv_erfinv(
define double @outside(double %x) {
  %r = call double @__nv_erfinv(double %x)
  ret double %r
}

declare double @__nv_erf(double)
declare float @__nv_erff(float)
declare float @__nv_sqrtf(float)
declare float @__nv_fast_logf(float)
declare double @__nv_powi(double, i32)
declare void @__nv_sincos(double, ptr, ptr)
declare double @__nv_erfinv(double)
