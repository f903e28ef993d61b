; RUN: %opt -passes=nvptx-fold-offsets %s -o %t.bc
; RUN: llc -mcpu=sm_90 < %t.bc | FileCheck %s --check-prefixes=CHECK,%if llvm-21+ %{KEPT%} %else %{SUMMED%}
; RUN: %to-binary sm_90 < %t.bc

target triple = "nvptx64-nvidia-cuda"

@data = addrspace(1) global [16 x i32] zeroinitializer

; SUMMED: tagged = data+25;
; KEPT:   tagged = data+24+1;
@tagged = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @data, i64 6) to i64), i64 1)

; SUMMED: across_cast = generic(data)+20;
; KEPT:   across_cast = generic(data)+16+4;
@across_cast = addrspace(1) global ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) getelementptr (i64, ptr addrspace(1) @data, i64 2) to ptr), i64 4)

; Every version prints these wrongly, and reports nothing.
; CHECK: fields[3] = {7, data+2, generic(data)+12};
@fields = addrspace(1) global { i64, [2 x i64] } { i64 7, [2 x i64] [
  i64 add (i64 ptrtoint (ptr addrspace(1) @data to i64), i64 2),
  i64 add (i64 ptrtoint (ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @data to ptr), i64 16) to i64), i64 -4)] }
