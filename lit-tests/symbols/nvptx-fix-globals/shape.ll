; RUN: %opt -passes=nvptx-fix-globals -S < %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=nvptx-fix-globals -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_90 -mattr=+ptx80 %t.ll -o - | FileCheck %s --check-prefix=PTX
; RUN: %if ptxas %{ %to-binary sm_90 < %t.ll %}
; RUN: %opt %amdgpu -passes=nvptx-fix-globals -S %s | FileCheck %s --check-prefix=AMDGPU

; AMDGPU: @half = addrspace(1) global half

target triple = "nvptx64-nvidia-cuda"

; CHECK: @half = addrspace(1) global [2 x i8] c"\00>", align 2
; PTX: .align 2 .b8 half[2] = {0, 62};
@half = addrspace(1) global half 1.5
; CHECK: @bfloat = internal addrspace(4) constant [2 x i8] c"\C0?", align 8
@bfloat = internal addrspace(4) constant bfloat 1.5, align 8
; CHECK: @bool = addrspace(1) global [1 x i8] c"\01"
@bool = addrspace(1) global i1 true
; PTX: .align 4 .b8 odd[4] = {112, 17, 1{{(, 0)?}}};
@odd = addrspace(1) global i24 70000
; PTX: top_bit[16] = {0, 0, 0, 0, 0, 0, 0, 0, 1{{(, 0)*}}};
@top_bit = addrspace(1) global i65 18446744073709551616
; PTX: bits[1] = {165};
@bits = addrspace(1) global <8 x i1> <i1 1, i1 0, i1 1, i1 0, i1 0, i1 1, i1 0, i1 1>
; PTX: padded_lanes[8] = {1, 2, 3, 0, 4, 5, 6{{(, 0)?}}};
@padded_lanes = addrspace(1) global [2 x <3 x i8>] [<3 x i8> <i8 1, i8 2, i8 3>, <3 x i8> <i8 4, i8 5, i8 6>]
; PTX: quad[16] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 63};
@quad = addrspace(1) global [1 x fp128] [fp128 0xL00000000000000003FFF000000000000]
; PTX: .u64 with_pointer[2] = {70000, odd};
@with_pointer = addrspace(1) global { i24, ptr addrspace(1) } { i24 70000, ptr addrspace(1) @odd }
; CHECK: @declared = external addrspace(1) global [4 x i8], align 4
@declared = external addrspace(1) global i24
; CHECK: @shared = internal addrspace(3) global [8 x i8] undef, align 8
@shared = internal addrspace(3) global i48 undef

; NVPTX prints these right.
; CHECK: @halves = addrspace(1) global [2 x half] [half
@halves = addrspace(1) global [2 x half] [half 1.5, half 2.0]
; CHECK: @zero_half = addrspace(1) global half
@zero_half = addrspace(1) global half 0.0
; CHECK: @flags = addrspace(1) global { i1, i128 }
@flags = addrspace(1) global { i1, i128 } { i1 true, i128 -2 }
; CHECK: @no_data = addrspace(1) global [4 x i24] zeroinitializer
@no_data = addrspace(1) global [4 x i24] zeroinitializer

define ptx_kernel void @k(ptr %out) {
  store volatile ptr addrspace(3) @shared, ptr %out
  store volatile ptr addrspace(4) @bfloat, ptr %out
  ret void
}
