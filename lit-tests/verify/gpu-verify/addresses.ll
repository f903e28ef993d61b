; RUN: not %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX --implicit-check-not=@fine
; RUN: not %opt %amdgpu -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AMDGPU --implicit-check-not=@fine

; NVPTX:  6 problems:
; AMDGPU: 4 problems:
@table = addrspace(1) global [8 x i32] zeroinitializer
@fine_offset = addrspace(1) global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 4)
@fine_integer = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 1)
@fine_sum = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @table, i64 8) to i64), i64 -4)
@fine_distance = addrspace(1) global i32 sub (
  i32 ptrtoint (ptr addrspace(1) @fine_offset to i32),
  i32 ptrtoint (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @fine_offset, i64 4) to i32))

; NVPTX would emit the full-width address, which overwrites the 77.
; CHECK-NEXT: @cut: an address in an initializer must be whole; use a pointer or an i64
@cut = addrspace(1) global { i32, i32 } { i32 ptrtoint (ptr addrspace(1) @table to i32), i32 77 }
; NVPTX-NEXT: @one_based: PTX cannot hold an address before its variable
@one_based = addrspace(1) global ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 -1)
; NVPTX-NEXT: @less: PTX cannot hold an address before its variable
@less = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 -1)
; CHECK-NEXT: @tagged: an initializer can only add to an address
@tagged = addrspace(1) global i64 xor (i64 add (i64 ptrtoint (ptr addrspace(1) @table to i64), i64 4), i64 1)

; CHECK-NEXT: @clears: llvm.memset writes to constant memory
define void @clears(ptr addrspace(4) %p, i64 %n) {
  call void @llvm.memset.p4.i64(ptr addrspace(4) %p, i8 0, i64 %n, i1 false)
  ret void
}

; CHECK-NEXT: @masks: llvm.masked.store writes to constant memory
define void @masks(ptr addrspace(4) %p, <2 x i32> %v, <2 x i1> %mask) {
  call void @llvm.masked.store.v2i32.p4(<2 x i32> %v, ptr addrspace(4) %p, i32 4, <2 x i1> %mask)
  ret void
}

define void @fine_copy(ptr %to, ptr addrspace(4) %from, i64 %n) {
  call void @llvm.memcpy.p0.p4.i64(ptr %to, ptr addrspace(4) %from, i64 %n, i1 false)
  ret void
}

declare void @llvm.memset.p4.i64(ptr addrspace(4), i8, i64, i1)
declare void @llvm.memcpy.p0.p4.i64(ptr, ptr addrspace(4), i64, i1)
declare void @llvm.masked.store.v2i32.p4(<2 x i32>, ptr addrspace(4), i32, <2 x i1>)
