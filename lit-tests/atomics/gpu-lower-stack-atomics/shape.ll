; RUN: %opt %nvptx -passes=gpu-lower-stack-atomics -S < %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=gpu-lower-stack-atomics -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null

; CHECK-LABEL: @direct(
; CHECK-NOT:   {{atomic|isspacep}}
; CHECK:       ret i32 %old
define i32 @direct(i32 %i) {
  %slots = alloca [4 x i32]
  %slot = getelementptr i32, ptr %slots, i32 %i
  store atomic i32 1, ptr %slot monotonic, align 4
  %old = atomicrmw add ptr %slot, i32 1 seq_cst
  ret i32 %old
}

; CHECK-LABEL: @as_argument(
; CHECK-NEXT:  [[LOCAL:%.+]] = call i1 @llvm.nvvm.isspacep.local(ptr %p)
; CHECK-NEXT:  br i1 [[LOCAL]], label %then, label %else
; CHECK:       then:
; CHECK-NEXT:  load i32, ptr %p
; CHECK:       else:
; CHECK-NEXT:  atomicrmw add ptr %p, i32 1 monotonic
define void @as_argument(ptr %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @unoptimized(
; CHECK:       isspacep.local(ptr %reloaded)
; CHECK-NOT:   isspacep.local(ptr %other)
; CHECK:       ret void
define void @unoptimized(ptr %p, ptr %global) {
  %p.slot = alloca ptr
  %global.slot = alloca ptr
  store ptr %p, ptr %p.slot
  store ptr %global, ptr %global.slot
  %other = load ptr, ptr %global.slot
  %reloaded = load ptr, ptr %p.slot
  atomicrmw add ptr %reloaded, i32 1 monotonic
  atomicrmw add ptr %other, i32 1 monotonic
  ret void
}

; The address is written through an out-parameter, copied with its struct, and returned.
; CHECK-LABEL: @long_way(
; CHECK:       isspacep.local(ptr %found)
define void @long_way() {
  %counter = alloca i32
  %holder = alloca { i64, ptr }
  %copy = alloca { i64, ptr }
  call void @fill(ptr %holder, ptr %counter)
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %holder, i64 16, i1 false)
  %found = call ptr @fetch(ptr %copy)
  atomicrmw add ptr %found, i32 1 monotonic
  ret void
}

define void @fill(ptr %holder, ptr %address) {
  %slot = alloca ptr
  store ptr %holder, ptr %slot
  %reloaded = load ptr, ptr %slot
  %field = getelementptr i8, ptr %reloaded, i32 8
  store ptr %address, ptr %field
  ret void
}

define ptr @fetch(ptr %holder) {
  %field = getelementptr i8, ptr %holder, i32 8
  %address = load ptr, ptr %field
  ret ptr %address
}

; CHECK-LABEL: @called_indirectly(
; CHECK-NEXT:  atomicrmw add ptr %global
; CHECK-NEXT:  isspacep.local(ptr %p)
define void @called_indirectly(ptr %global, i8 %tag, ptr %p) {
  atomicrmw add ptr %global, i32 1 monotonic
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define ptr @calls_indirectly(ptr %target) {
  %slot = alloca i32
  call void %target(ptr %target, i8 0, ptr %slot)
  ret ptr @called_indirectly
}

; CHECK-LABEL: @by_value(
; CHECK-NEXT:  isspacep.local(ptr %copy)
define void @by_value(ptr byval(i32) %copy) {
  atomicrmw add ptr %copy, i32 1 monotonic
  ret void
}

; Sharing a callee with a stack address does not slow an atomic on global memory.
; CHECK-LABEL: @kernel(
; CHECK-NOT:   isspacep
; CHECK:       atomicrmw add ptr %global, i32 1 seq_cst
; CHECK-NEXT:  ret void
define ptx_kernel void @kernel(ptr %global) {
  %slot = alloca i32
  call void @as_argument(ptr %slot)
  call void @as_argument(ptr %global)
  call void @unoptimized(ptr %slot, ptr %global)
  atomicrmw add ptr %global, i32 1 seq_cst
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
