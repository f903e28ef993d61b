; RUN: %opt %amdgpu -passes=amdgpu-fix-visibility -S %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %if ld.lld %{ %to-binary gfx90a < %t.ll %}
; RUN: %opt %nvptx -passes=amdgpu-fix-visibility -S %s | not grep protected

; CHECK: @counter = protected addrspace(1) global
@counter = dso_local addrspace(1) global i32 0
; CHECK: @replaceable = addrspace(1) global
@replaceable = addrspace(1) global i32 0
; CHECK: @unseen = hidden addrspace(1) global
@unseen = hidden addrspace(1) global i32 0
; CHECK: @unused = dso_local addrspace(1) global
@unused = dso_local addrspace(1) global i32 0

; CHECK: define protected void @helper()
define dso_local void @helper() noinline {
  store i32 1, ptr addrspace(1) @counter
  store i32 2, ptr addrspace(1) @replaceable
  store i32 3, ptr addrspace(1) @unseen
  ret void
}

define amdgpu_kernel void @k() {
  call void @helper()
  ret void
}

; CHECK: define protected amdgpu_kernel void @from_c()
define hidden amdgpu_kernel void @from_c() {
  ret void
}
