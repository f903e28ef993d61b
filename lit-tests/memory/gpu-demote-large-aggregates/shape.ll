; RUN: split-file %s %t
; RUN: %opt %nvptx -passes=gpu-demote-large-aggregates -S %t/demoted.ll | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_90 -passes='default<O3>' %t/demoted.ll | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %t/demoted.ll | %to-binary gfx90a
; RUN: %opt %nvptx -passes=gpu-demote-large-aggregates -S %t/kept.ll | FileCheck %s --check-prefix=KEPT

;--- demoted.ll
; CHECK-LABEL: @clear(
; CHECK-NEXT:  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 0, i64 4000000, i1 true)
; CHECK-NEXT:  ret void
define void @clear(ptr %p) {
  store volatile [1000 x [1000 x i32]] zeroinitializer, ptr %p, align 8
  store [100000 x i8] undef, ptr %p
  ret void
}

; CHECK-LABEL: @copy(
; CHECK-NEXT:  call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 400000, i1 false)
; CHECK-NEXT:  call void @llvm.memcpy.p1.p4.i64(ptr addrspace(1) align 4 %global, ptr addrspace(4) align 4 %constant,
define void @copy(ptr %to, ptr %from, ptr addrspace(1) %global, ptr addrspace(4) %constant) {
  %v = load [100000 x float], ptr %from
  store [100000 x float] %v, ptr %to
  %w = load [10000 x float], ptr addrspace(4) %constant
  store [10000 x float] %w, ptr addrspace(1) %global
  ret void
}

; CHECK-LABEL: @one_field(
; CHECK-NEXT:  [[FIELD:%.+]] = getelementptr i8, ptr %p, i64 10
; CHECK-NEXT:  load i16, ptr [[FIELD]], align 2
define i16 @one_field(ptr %p) {
  %v = load { i32, [100000 x i16] }, ptr %p
  %r = extractvalue { i32, [100000 x i16] } %v, 1, 3
  ret i16 %r
}

; CHECK-LABEL: @chain(
; CHECK:       alloca
; CHECK-NOT:   alloca
; CHECK:       ret void
define void @chain(ptr %p) {
entry:
  %a = load [5000 x i32], ptr %p
  %b = insertvalue [5000 x i32] %a, i32 1, 1
  %c = insertvalue [5000 x i32] %b, i32 2, 2
  store [5000 x i32] %c, ptr %p
  ret void
unreachable:
  %own = insertvalue [5000 x i32] %own, i32 3, 3
  %mixed = select i1 true, [5000 x i32] %own, [5000 x i32] %own
  store [5000 x i32] %mixed, ptr %p
  ret void
}

;--- kept.ll
; KEPT-LABEL: @kept(
; KEPT-NEXT:  store [256 x i32] zeroinitializer
; KEPT-NEXT:  %v = load [257 x i32]
; KEPT-NEXT:  store [257 x i32] %v
define [257 x i32] @kept(ptr %p, ptr %q) {
  store [256 x i32] zeroinitializer, ptr %p
  %v = load [257 x i32], ptr %p
  store [257 x i32] %v, ptr %q
  ret [257 x i32] %v
}
