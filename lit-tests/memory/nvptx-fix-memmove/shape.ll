; RUN: %opt %nvptx -passes=nvptx-fix-memmove -S %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX

; CHECK-LABEL: @any_size(
; CHECK:       @llvm.memmove.p0.p0.i32(ptr {{%.+}}, ptr {{%.+}}, i32 %n, i1 true)
; PTX-LABEL: .func any_size(
; PTX:       st.
define void @any_size(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %n) {
  call void @llvm.memmove.p3.p1.i32(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 %n, i1 true)
  ret void
}

; CHECK-LABEL: @large(
; CHECK:       @llvm.memmove.p0.p0.i32(
; PTX-LABEL: .func large(
; PTX:       st.
define void @large(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.memmove.p3.p1.i32(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 128, i1 false)
  ret void
}

; CHECK-LABEL: @small(
; CHECK-NEXT:  @llvm.memmove.p3.p1.i32(
; PTX-LABEL: .func small(
; PTX:       st.shared
define void @small(ptr addrspace(3) %to, ptr addrspace(1) %from) {
  call void @llvm.memmove.p3.p1.i32(ptr addrspace(3) %to, ptr addrspace(1) %from, i32 127, i1 false)
  ret void
}

; The back end infers that only %to is global.
; CHECK-LABEL: @inferred(
; PTX-LABEL: .entry inferred(
; PTX:       st.
define ptx_kernel void @inferred(ptr %to, i64 %address, i32 %n) {
  %from = inttoptr i64 %address to ptr
  call void @llvm.memmove.p0.p0.i32(ptr %to, ptr %from, i32 %n, i1 false)
  ret void
}

; CHECK-LABEL: @one_space(
; PTX-LABEL: .func one_space(
; CHECK-NEXT:  @llvm.memmove.p1.p1.i32(
define void @one_space(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %n) {
  call void @llvm.memmove.p1.p1.i32(ptr addrspace(1) %to, ptr addrspace(1) %from, i32 %n, i1 false)
  ret void
}

declare void @llvm.memmove.p3.p1.i32(ptr addrspace(3), ptr addrspace(1), i32, i1)
declare void @llvm.memmove.p1.p1.i32(ptr addrspace(1), ptr addrspace(1), i32, i1)
declare void @llvm.memmove.p0.p0.i32(ptr, ptr, i32, i1)
