; The module's flag takes precedence over the option, as it does in the back end.

; RUN: split-file %s %t
; DEFINE: %{link} = %opt %amdgpu -mcpu=gfx90a -passes=gpu-link-libs -S
; RUN: %{link} --amdhsa-code-object-version=4 %t/read.ll | FileCheck %s -DVERSION=400
; RUN: %{link} --amdhsa-code-object-version=5 %t/read.ll | FileCheck %s -DVERSION=500
; RUN: cat %t/read.ll %t/flag.txt | %{link} --amdhsa-code-object-version=5 | FileCheck %s -DVERSION=400
; CHECK: ret i32 [[VERSION]]

; Version 4 has the size of a work-group in the dispatch packet, and 5 among the hidden arguments.
; DEFINE: %{optimize} = %opt %amdgpu -mcpu=gfx90a -O2 -S %t/size.ll
; RUN: %{optimize} --amdhsa-code-object-version=4 | FileCheck %s --check-prefix=V4 --implicit-check-not=@llvm.amdgcn.implicitarg.ptr
; RUN: %{optimize} --amdhsa-code-object-version=5 | FileCheck %s --check-prefix=V5 --implicit-check-not=@llvm.amdgcn.dispatch.ptr
; V4-COUNT-2: @llvm.amdgcn.dispatch.ptr
; V5-COUNT-2: @llvm.amdgcn.implicitarg.ptr

;--- read.ll
@__oclc_ABI_version = external addrspace(4) constant i32
define i32 @version() {
  %r = load i32, ptr addrspace(4) @__oclc_ABI_version
  ret i32 %r
}

;--- flag.txt
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 400}

;--- size.ll
declare i64 @__ockl_get_local_size(i32)
define amdgpu_kernel void @size(ptr addrspace(1) %out) {
  %r = call i64 @__ockl_get_local_size(i32 1)
  store i64 %r, ptr addrspace(1) %out
  ret void
}
