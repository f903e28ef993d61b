; RUN: not %opt %nvptx -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX --implicit-check-not=@fine
; RUN: not %opt %amdgpu -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AMDGPU --implicit-check-not=@fine

; NVPTX:  4 problems:
; AMDGPU: 5 problems:
; CHECK-NEXT: @thunk: no GPU can forward variadic arguments with musttail; pass a va_list
define void @thunk(i32 %x, ...) {
  musttail call void (i32, ...) @target(i32 %x, ...)
  ret void
}

; CHECK-NEXT: @signs: calls @llvm.ptrauth.strip, which {{NVPTX|AMDGPU}} does not implement
define i64 @signs(i64 %x) {
  %r = call i64 @llvm.ptrauth.strip(i64 %x, i32 0)
  ret i64 %r
}

; NVPTX-NEXT:  @fetches: NVPTX's va_arg fetches only scalars
; AMDGPU-NEXT: @fetches: AMDGPU has no va_arg instruction
define { i8, i64 } @fetches(ptr %list) {
  %r = va_arg ptr %list, { i8, i64 }
  ret { i8, i64 } %r
}

; NVPTX-NEXT: @carries: NVPTX cannot keep { i8, x86_fp80 } from one block to the next
define void @carries(ptr %from, ptr %to) {
  %x = load { i8, x86_fp80 }, ptr %from
  br label %next
next:
  store { i8, x86_fp80 } %x, ptr %to
  ret void
}

define void @fine_in_one_block(ptr %from, ptr %to) {
  %x = load x86_fp80, ptr %from
  store x86_fp80 %x, ptr %to
  ret void
}

; AMDGPU-NEXT: @for_nvidia: AMDGPU has no ptx_kernel; use amdgpu_kernel
define ptx_kernel void @for_nvidia() {
  ret void
}

; AMDGPU-NEXT: @loops: AMDGPU has no calling convention that promises tail calls
define tailcc void @loops() {
  ret void
}

declare void @target(i32, ...)
declare i64 @llvm.ptrauth.strip(i64, i32)
