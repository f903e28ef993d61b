; RUN: %opt -mcpu=gfx90a -passes=gpu-link-libs -S %s 2>&1 | FileCheck %s --implicit-check-not=__oclc_ --implicit-check-not=warning -DISA=9010 -DLOG2=6 -DFLUSH=0
; RUN: %opt -mcpu=gfx1100 -denormal-fp-math-f32=preserve-sign -passes=gpu-link-libs -S %s | FileCheck %s -DISA=11000 -DLOG2=5 -DFLUSH=1
; RUN: %opt -mcpu=gfx90a -passes=gpu-legalize %s 2> %t.err | %to-binary gfx90a -O0
; RUN: %opt -mcpu=gfx1030 -passes=gpu-legalize %s 2>> %t.err | %to-binary gfx1030
; RUN: count 0 < %t.err
; RUN: not %opt -passes=gpu-link-libs -S %s 2>&1 | FileCheck %s --check-prefix=NO-CPU

; NO-CPU: the value of __oclc_{{.*}} is not known; define it, or name the processor

target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = external addrspace(4) constant i32
@__oclc_wavefrontsize_log2 = external addrspace(4) constant i32
@__oclc_daz_opt = external addrspace(4) constant i8

; As in a library that the user has linked by hand.
; CHECK-LABEL: @reads_controls(
; CHECK-NEXT: store volatile i32 [[ISA]],
; CHECK-NEXT: store volatile i32 [[LOG2]],
; CHECK-NEXT: store volatile i8 [[FLUSH]],
define void @reads_controls(ptr %out) {
  %isa = load i32, ptr addrspace(4) @__oclc_ISA_version
  store volatile i32 %isa, ptr %out
  %log2 = load i32, ptr addrspace(4) @__oclc_wavefrontsize_log2
  store volatile i32 %log2, ptr %out
  %flush = load i8, ptr addrspace(4) @__oclc_daz_opt
  store volatile i8 %flush, ptr %out
  ret void
}

; CHECK-DAG: define internal {{.*}}@__ocml_erf_f32(
; CHECK-DAG: define internal {{.*}}@__ockl_activelane_u32(
; CHECK-DAG: define internal {{.*}}@__ockl_wfred_add_i32(
; CHECK-DAG: define internal {{.*}}@__ockl_get_local_size(
define amdgpu_kernel void @kernel(ptr %out, float %x) convergent {
  %erf = call float @__ocml_erf_f32(float %x)
  store volatile float %erf, ptr %out
  %lane = call i32 @__ockl_activelane_u32()
  %sum = call i32 @__ockl_wfred_add_i32(i32 %lane)
  %size = call i64 @__ockl_get_local_size(i32 %sum)
  store volatile i64 %size, ptr %out
  ret void
}

declare float @__ocml_erf_f32(float)
declare i32 @__ockl_activelane_u32() convergent
declare i32 @__ockl_wfred_add_i32(i32) convergent
declare i64 @__ockl_get_local_size(i32)
