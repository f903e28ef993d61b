; RUN: not %command compile --arch sm_90 -O0 %s 2>&1 | FileCheck %s --implicit-check-not=@assumes
; RUN: %opt %nvptx -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefix=WARNING
; WARNING: warning: {{.*}}@rooted: no back end compiles llvm.gcroot

; CHECK: @rooted: no back end compiles llvm.gcroot; a GPU has no garbage collector
define void @rooted() gc "shadow-stack" {
  %root = alloca ptr
  call void @llvm.gcroot(ptr %root, ptr null)
  ret void
}

; CHECK: @safepoint: no back end compiles llvm.experimental.gc.statepoint; a GPU has no garbage collector
define void @safepoint() gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) @rooted, i32 0, i32 0, i32 0, i32 0)
  ret void
}

; CHECK: @counted: no back end compiles llvm.instrprof.increment; turn profiling and sanitizers off
@name = constant [7 x i8] c"counted"
define void @counted() {
  call void @llvm.instrprof.increment(ptr @name, i64 0, i32 1, i32 0)
  ret void
}

define void @assumes(ptr %table) {
  %is_shape = call i1 @llvm.type.test(ptr %table, metadata !"Shape")
  call void @llvm.assume(i1 %is_shape)
  ret void
}

declare void @llvm.gcroot(ptr, ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare void @llvm.instrprof.increment(ptr, i64, i32, i32)
declare i1 @llvm.type.test(ptr, metadata)
declare void @llvm.assume(i1)
