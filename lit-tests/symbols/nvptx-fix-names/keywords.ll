; RUN: %opt %nvptx -passes=nvptx-fix-names -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary sm_90 < %t.ll

; CHECK: @"_$function_name" =
; CHECK: @"_$inlined_at" =
; CHECK: @"_$A7" =
; CHECK: @retval0 =
@function_name = addrspace(1) global i32 0
@inlined_at = addrspace(1) global i32 0
@A7 = addrspace(1) global i32 0
@retval0 = addrspace(1) global i32 0
; CHECK: @"_$func_retval0" = internal
@func_retval0 = internal addrspace(1) global i32 0

; PTX for a call declares `param0`, which would shadow a callee of that name. A kernel is never
; called, so it keeps its name.
; CHECK: define void @"_$param0"(
define void @param0(i32 %x) noinline {
  ret void
}

; CHECK: define ptx_kernel void @param1(
define ptx_kernel void @param1() {
  call void @param0(i32 1)
  ret void
}
