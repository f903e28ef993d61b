; RUN: %opt %nvptx -passes=nvptx-copy-parameters -pass-remarks=nvptx-copy-parameters -S %s 2>%t \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t
; RUN: %opt %nvptx -mcpu=sm_80 -passes='default<O3>' %s | llc -mcpu=sm_80 | FileCheck %s --check-prefix=PTX

; REMARK: copied the parameter %s to the stack

; CHECK-LABEL: @written(
; CHECK-NEXT: %s.copy = alloca [128 x i32], align 4
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr align 4 %s.copy, ptr align 4 %s, i64 512, i1 false)
; CHECK-NEXT: getelementptr i32, ptr %s.copy, i32 %i
; PTX-LABEL: .entry written(
; PTX:     __local_depot0[512]
; PTX-NOT: ld.param.{{[bu]}}8
; PTX:     st.local.v{{4.[bu]32|2.[bu]64}}
define ptx_kernel void @written(ptr byval([128 x i32]) align 4 %s, i32 %i, ptr %out) {
  %p = getelementptr i32, ptr %s, i32 %i
  store i32 0, ptr %p
  %r = load i32, ptr %s
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: @passed_on(
; CHECK: call void @update(ptr %s.copy)
; PTX-LABEL: .entry passed_on(
define ptx_kernel void @passed_on(ptr byval([128 x i32]) align 4 %s) {
  call void @update(ptr %s)
  ret void
}

; The optimizer splits the copy.
; PTX-LABEL: .entry constant_offsets(
; PTX-NOT: .local
; PTX:     ret;
define ptx_kernel void @constant_offsets(ptr byval([128 x i32]) align 4 %s, i1 %c, ptr %out) {
  br i1 %c, label %write, label %read
write:
  store i32 0, ptr %s
  br label %read
read:
  %r = load i32, ptr %s
  store i32 %r, ptr %out
  ret void
}

; CHECK-LABEL: @only_read(
; CHECK-NOT: alloca
define ptx_kernel void @only_read(ptr byval([128 x i32]) align 4 %s, ptr %out) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %out, ptr align 4 %s, i64 512, i1 false)
  call void @by_value(ptr byval([128 x i32]) align 4 %s)
  ret void
}

; CHECK-LABEL: @grid_constant(
; CHECK-NOT: alloca
define ptx_kernel void @grid_constant(ptr byval([128 x i32]) align 4 "nvvm.grid_constant" %s) {
  call void @update(ptr %s)
  ret void
}

; CHECK-LABEL: @no_kernel(
; CHECK-NOT: alloca
define void @no_kernel(ptr byval([128 x i32]) align 4 %s) {
  call void @update(ptr %s)
  ret void
}

declare void @update(ptr)
declare void @by_value(ptr byval([128 x i32]) align 4)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
