; A stack address is also followed through variadic arguments, and through a call whose type is not
; its callee's.
; RUN: %opt %nvptx -passes=gpu-lower-stack-atomics -S %s | FileCheck %s

; CHECK-LABEL: @by_instruction(
; CHECK:       @llvm.nvvm.isspacep.local(ptr %p)
define void @by_instruction(i32 %count, ...) {
  %list = alloca ptr
  call void @llvm.va_start(ptr %list)
  %p = va_arg ptr %list, ptr
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @by_loads(
; CHECK:       @llvm.nvvm.isspacep.local(ptr %p)
define void @by_loads(i32 %count, ...) {
  %list = alloca ptr
  %copy = alloca ptr
  call void @llvm.va_start(ptr %list)
  call void @llvm.va_copy(ptr %copy, ptr %list)
  %buffer = load ptr, ptr %copy
  %p = load ptr, ptr %buffer
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @unprototyped(
; CHECK:       @llvm.nvvm.isspacep.local(ptr %p)
define void @unprototyped(ptr %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define void @caller() {
  %slot = alloca i32
  call void (i32, ...) @by_instruction(i32 1, ptr %slot)
  call void (i32, ...) @by_loads(i32 1, ptr %slot)
  call void (ptr, ...) @unprototyped(ptr %slot)
  ret void
}

declare void @llvm.va_start(ptr)
declare void @llvm.va_copy(ptr, ptr)
