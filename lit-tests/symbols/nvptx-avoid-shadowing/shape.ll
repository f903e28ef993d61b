; RUN: %opt -passes=nvptx-avoid-shadowing -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt -mcpu=sm_90 -passes='default<O3>' %s | %to-binary sm_90

target triple = "nvptx64-nvidia-cuda"

; CHECK:      @param0 = addrspace(1) global
@param0 = addrspace(1) global [2 x i32] [i32 1, i32 2]
; CHECK-NEXT: @func_retval0 = addrspace(1) global
@func_retval0 = addrspace(1) global i32 3
; CHECK-NEXT: @"_$run_param_1" = internal
@run_param_1 = internal addrspace(1) global i32 4
; `run` has no such parameter.
; CHECK-NEXT: @run_param_2 = internal
@run_param_2 = internal addrspace(1) global i32 5
; CHECK:      @[[CALLEE:.+]] = internal addrspace(1) externally_initialized global ptr @run_param_0

; CHECK-LABEL: define i32 @run_param_0(
; CHECK-NEXT:  [[ADDRESS:%.+]] = load ptr addrspace(1), ptr addrspace(1) @__gpupasses_address_of_func_retval0_
; CHECK-NEXT:  %r = load i32, ptr addrspace(1) [[ADDRESS]]
; CHECK-NEXT:  store i32 %x, ptr addrspace(1) @param0
define i32 @run_param_0(i32 %x) noinline {
  %r = load i32, ptr addrspace(1) @func_retval0
  store i32 %x, ptr addrspace(1) @param0
  ret i32 %r
}

; CHECK-LABEL: @run(
; CHECK-NEXT:  [[START:%.+]] = load ptr addrspace(1), ptr addrspace(1) @__gpupasses_address_of_param0_
; CHECK-NEXT:  [[SECOND:%.+]] = getelementptr {{.*}} [[START]], i64 4
; CHECK-NEXT:  %x = load i32, ptr addrspace(1) [[SECOND]]
; CHECK-NEXT:  [[FUNCTION:%.+]] = load ptr, ptr addrspace(1) @[[CALLEE]]
; CHECK-NEXT:  %y = call i32 [[FUNCTION]](i32 %x)
; CHECK:       store i32 %y, ptr addrspace(1) @func_retval0
define ptx_kernel void @run(i32 %a, i32 %b) {
  %x = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @param0, i64 4)
  %y = call i32 @run_param_0(i32 %x)
  store volatile i32 %a, ptr addrspace(1) @run_param_1
  store volatile i32 %b, ptr addrspace(1) @run_param_2
  store i32 %y, ptr addrspace(1) @func_retval0
  ret void
}
