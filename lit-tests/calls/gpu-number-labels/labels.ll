; RUN: %opt %nvptx -passes=gpu-number-labels -S %s | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-number-labels -S %s | FileCheck %s
; RUN: llvm-extract --delete --func=jumps %s | %opt %nvptx -passes=gpu-legalize | %to-binary sm_90
; RUN: llvm-extract --delete --func=jumps %s | %opt %amdgpu -passes=gpu-legalize | %to-binary gfx90a

; Each address differs from null and from the other.
; CHECK: @table = addrspace(1) global [3 x ptr] [ptr inttoptr (i64 1 to ptr), ptr inttoptr (i64 2 to ptr), ptr null]
@table = addrspace(1) global [3 x ptr] [ptr blockaddress(@keeps, %first), ptr blockaddress(@keeps, %second), ptr null]

; CHECK-LABEL: @keeps(
; CHECK: ret ptr inttoptr (i64 2 to ptr)
define ptr @keeps() {
  br label %first
first:
  br label %second
second:
  ret ptr blockaddress(@keeps, %second)
}

; CHECK-LABEL: @jumps(
; CHECK: select i1 %c, ptr blockaddress(@jumps, %one), ptr blockaddress(@jumps, %two)
define i32 @jumps(i1 %c) {
  %to = select i1 %c, ptr blockaddress(@jumps, %one), ptr blockaddress(@jumps, %two)
  indirectbr ptr %to, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
