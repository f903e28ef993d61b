; RUN: %opt %nvptx -passes=nvptx-fix-large-copies -S < %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=nvptx-fix-large-copies -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: %run-on-host %S/Inputs/values.c < %t.ll | FileCheck %s --check-prefix=VALUES

; VALUES: 162 checked, 0 wrong

; CHECK-LABEL: @may_overlap(
; CHECK-NEXT:  @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 160, i1 false)
; CHECK-NEXT:  ret void
define void @may_overlap(ptr %to, ptr %from) {
  %v = load [40 x i32], ptr %from
  store [40 x i32] %v, ptr %to
  ret void
}

; CHECK-LABEL: @source_changes(
; CHECK-NEXT:  [[BUFFER:%.+]] = alloca [40 x i32]
; CHECK-NEXT:  @llvm.memcpy.p0.p0.i64(ptr [[BUFFER]], ptr align 4 %from, i64 160, i1 true)
; CHECK-NEXT:  store i32 -1, ptr %from
; CHECK-NEXT:  @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr [[BUFFER]], i64 160, i1 false)
define void @source_changes(ptr %to, ptr %from) {
  %v = load volatile [40 x i32], ptr %from
  store i32 -1, ptr %from
  store [40 x i32] %v, ptr %to
  ret void
}

; CHECK-LABEL: @mixed_spaces(
; CHECK-NEXT:  addrspacecast ptr addrspace(1) %from to ptr
; CHECK-NEXT:  @llvm.memmove.p0.p0.i64(
define void @mixed_spaces(ptr %to, ptr addrspace(1) %from) {
  %v = load <32 x i32>, ptr addrspace(1) %from
  store <32 x i32> %v, ptr %to
  ret void
}

; CHECK-LABEL: @untouched(
; CHECK-NOT:   @llvm.mem
; CHECK:       ret void
define void @untouched(ptr noalias %a, ptr noalias %b, ptr addrspace(1) %global, ptr addrspace(3) %shared) {
  %apart = load [40 x i32], ptr %a
  store [40 x i32] %apart, ptr %b
  %other.space = load [40 x i32], ptr addrspace(1) %global
  store [40 x i32] %other.space, ptr addrspace(3) %shared
  %small = load [31 x i32], ptr %a
  store [31 x i32] %small, ptr %a
  ret void
}
