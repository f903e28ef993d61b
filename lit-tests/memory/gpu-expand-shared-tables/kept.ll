; RUN: %opt %nvptx -passes=gpu-expand-shared-tables -S %s | FileCheck %s

@tile = addrspace(3) global i32 undef
; CHECK: @exported =
@exported = constant ptr addrspace(3) @tile
; CHECK: @written =
@written = internal global ptr addrspace(3) @tile
; CHECK: @returned =
@returned = internal constant ptr addrspace(3) @tile

define ptr @f() {
  %p = load ptr addrspace(3), ptr @exported
  store ptr addrspace(3) %p, ptr @written
  ret ptr @returned
}
