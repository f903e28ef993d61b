; RUN: %opt %nvptx -passes=gpu-expand-shared-tables -S %s | FileCheck %s
; RUN: %opt %nvptx -passes=gpu-expand-shared-tables -S %s | %run-on-host
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; CHECK-NOT: constant
@a = internal addrspace(3) global i32 undef
@b = internal addrspace(3) global [2 x i32] undef
@record = internal global { i32, ptr } zeroinitializer
@lookup = private constant [3 x ptr addrspace(3)] [ptr addrspace(3) @a, ptr addrspace(3) @b, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @b, i32 1)]
@records = private addrspace(4) constant [2 x { i32, ptr }] [
  { i32, ptr } { i32 10, ptr addrspacecast (ptr addrspace(3) @b to ptr) },
  { i32, ptr } { i32 20, ptr addrspacecast (ptr addrspace(3) @a to ptr) }]

; CHECK-LABEL: @write(
; CHECK-NEXT:  [[IS_1:%.+]] = icmp eq i64 %i, 1
; CHECK-NEXT:  [[SO_FAR:%.+]] = select i1 [[IS_1]], ptr addrspace(3) @b, ptr addrspace(3) @a
; CHECK-NEXT:  [[IS_2:%.+]] = icmp eq i64 %i, 2
; CHECK-NEXT:  %p = select i1 [[IS_2]], {{.*}} [[SO_FAR]]
define void @write(i64 %i, i32 %x) {
  %entry = getelementptr inbounds [3 x ptr addrspace(3)], ptr @lookup, i64 0, i64 %i
  %p = load ptr addrspace(3), ptr %entry
  store i32 %x, ptr addrspace(3) %p
  ret void
}

define i32 @weighted(i64 %i) {
  %entry = getelementptr { i32, ptr }, ptr addrspacecast (ptr addrspace(4) @records to ptr), i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr @record, ptr %entry, i64 16, i1 false)
  %field = getelementptr i8, ptr @record, i64 8
  %p = load ptr, ptr %field
  %x = load i32, ptr %p
  %weight = load i32, ptr addrspace(4) getelementptr (i8, ptr addrspace(4) @records, i64 16)
  %r = mul i32 %x, %weight
  ret i32 %r
}

; 20 times the second number, less 20 times the first, less the third, is 0.
define i32 @main() {
  call void @write(i64 0, i32 1)
  call void @write(i64 1, i32 3)
  call void @write(i64 2, i32 40)
  %second = call i32 @weighted(i64 0)
  %first = call i32 @weighted(i64 1)
  %third = load i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @b, i32 1)
  %difference = sub i32 %second, %first
  %status = sub i32 %difference, %third
  ret i32 %status
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
