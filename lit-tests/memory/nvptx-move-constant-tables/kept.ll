; RUN: split-file %s %t
; DEFINE: %{check} = FileCheck %s --implicit-check-not='addrspace(1)'
; RUN: %opt %nvptx -passes=nvptx-move-constant-tables -S %t/full.ll | %{check}
; RUN: %opt %nvptx -passes=nvptx-move-constant-tables -S %t/pinned.ll | %{check}
; RUN: %opt %nvptx -passes=nvptx-move-constant-tables -S %t/cast-back.ll | %{check}
; RUN: %opt %amdgpu -passes=nvptx-move-constant-tables -S %t/cast-back.ll | %{check}
; CHECK: @table = internal addrspace(4)

;--- full.ll
@table = internal addrspace(4) constant [65536 x i8] zeroinitializer

;--- pinned.ll
@table = internal addrspace(4) constant [70000 x i8] zeroinitializer
@exported = addrspace(4) constant [8 x i8] zeroinitializer
@set_by_host = internal addrspace(4) externally_initialized global [8 x i8] zeroinitializer
@listed = internal addrspace(4) constant [8 x i8] zeroinitializer
@merged = internal addrspace(4) constant [8 x i8] zeroinitializer
@llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(4) @listed to ptr)]

define ptr addrspace(4) @escape(i1 %c, ptr addrspace(4) %other) {
  %p = select i1 %c, ptr addrspace(4) @merged, ptr addrspace(4) %other
  %x = load volatile i8, ptr addrspace(4) %p
  ret ptr addrspace(4) @table
}

;--- cast-back.ll
@table = internal addrspace(4) constant [70000 x i8] zeroinitializer

define i8 @read(i64 %i) {
  %generic = getelementptr i8, ptr addrspacecast (ptr addrspace(4) @table to ptr), i64 %i
  %p = addrspacecast ptr %generic to ptr addrspace(4)
  %x = load i8, ptr addrspace(4) %p
  ret i8 %x
}
