; REQUIRES: llvm-21+
; RUN: %opt %amdgpu -passes=amdgpu-fix-stack-offsets -S %s | FileCheck %s
; RUN: %opt %nvptx -passes=amdgpu-fix-stack-offsets -S %s | not grep asm

declare void @use(ptr)

; CHECK-LABEL: @below(
; CHECK:      [[HIDDEN:%.*]] = call ptr addrspace(5) asm "", "=v,0"(ptr addrspace(5) %slot)
; CHECK-NEXT: [[GENERIC:%.*]] = addrspacecast ptr addrspace(5) [[HIDDEN]] to ptr
; CHECK:      %before = getelementptr i8, ptr [[GENERIC]], i64 -16
; CHECK:      @use(ptr %p)
define void @below() {
  %slot = alloca [8 x i64], addrspace(5)
  %p = addrspacecast ptr addrspace(5) %slot to ptr
  %before = getelementptr i8, ptr %p, i64 -16
  call void @use(ptr %before)
  call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: @inside(
; CHECK-NEXT: alloca
; CHECK-NEXT: [[END:%.*]] = getelementptr i8, ptr addrspace(5) %slot, i64 64
; CHECK-NEXT: [[ITEM:%.*]] = getelementptr inbounds i64, ptr addrspace(5) [[END]], i64 %back
; CHECK-NEXT: %item = addrspacecast ptr addrspace(5) [[ITEM]] to ptr
define void @inside(i64 %back) {
  %slot = alloca [8 x i64], addrspace(5)
  %p = addrspacecast ptr addrspace(5) %slot to ptr
  %end = getelementptr i8, ptr %p, i64 64
  %item = getelementptr inbounds i64, ptr %end, i64 %back
  call void @use(ptr %item)
  ret void
}

; CHECK-LABEL: @moves(
; CHECK: [[GENERIC:%[0-9]+]] = addrspacecast
; CHECK: @llvm.memmove.p0.p0.i64(ptr [[GENERIC]], ptr %from, i64 %n,
; CHECK: @llvm.memmove.p0.p0.i64(ptr %p, ptr %from, i64 64,
define void @moves(ptr %from, i64 %n) {
  %slot = alloca [8 x i64], addrspace(5)
  %p = addrspacecast ptr addrspace(5) %slot to ptr
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %from, i64 %n, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %from, i64 64, i1 false)
  ret void
}
