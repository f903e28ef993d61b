; The numbers are those of ROCm's oclc_isa_version_*-generic files.

; REQUIRES: llvm-19+
; DEFINE: %{link} = %opt %amdgpu -passes=gpu-link-libs -S %s
; RUN: %{link} -mcpu=gfx9-generic | FileCheck %s -DISA=9000
; RUN: %if llvm-20+ %{ %{link} -mcpu=gfx9-4-generic | FileCheck %s -DISA=9402 %}
; RUN: %{link} -mcpu=gfx10-1-generic | FileCheck %s -DISA=10100
; RUN: %{link} -mcpu=gfx10-3-generic | FileCheck %s -DISA=10300
; RUN: %{link} -mcpu=gfx11-generic | FileCheck %s -DISA=11003
; RUN: %{link} -mcpu=gfx12-generic | FileCheck %s -DISA=12000

@__oclc_ISA_version = external addrspace(4) constant i32

; CHECK: ret i32 [[ISA]]{{$}}
define i32 @version() {
  %r = load i32, ptr addrspace(4) @__oclc_ISA_version
  ret i32 %r
}

; The lanes of a vector do not each hold the constant.
; CHECK: load <4 x i8>
define <4 x i8> @bytes() {
  %r = load <4 x i8>, ptr addrspace(4) @__oclc_ISA_version
  ret <4 x i8> %r
}
