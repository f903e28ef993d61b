; RUN: not %opt %nvptx -passes=nvptx-fix-signatures -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=@fine

; CHECK: 3 problems
; CHECK-DAG: @takes: passing i8000001 is beyond the limit of 65536 bytes; pass a pointer
define void @takes(i8000001 %x) {
  ret void
}

; CHECK-DAG: @passes: passing [1000000 x i24] is beyond the limit
define void @passes(i65 %retyped) {
  call void @fine_as_a_declaration([1000000 x i24] zeroinitializer)
  ret void
}

; CHECK-DAG: @thunk: a call that forwards variadic arguments cannot change its signature; pass a va_list
define i65 @thunk(i32 %x, ...) {
  %r = musttail call i65 (i32, ...) @fine_target(i32 %x, ...)
  ret i65 %r
}

define void @fine_unchanged([1000000 x i32] %x) {
  ret void
}

define void @fine_mostly_unchanged({ [9000 x i64], i4 } %x) {
  ret void
}

define internal void @fine_and_dead(i8000001 %x) {
  ret void
}

declare void @fine_as_a_declaration([1000000 x i24])
declare i65 @fine_target(i32, ...)
