; RUN: split-file %s %t
; RUN: %opt %amdgpu -passes=amdgpu-keep-printf -S %t/c.ll | FileCheck %s --check-prefix=KEPT
; KEPT: call i32 (ptr, ...) @printf(ptr @format, i32 %x) [[MARKS:#[0-9]+]]
; KEPT: attributes [[MARKS]] = { nobuiltin "gpupasses-kept-printf" }

; Without the plugin, a standard pipeline lowers the call for OpenCL.
; RUN: opt %amdgpu -mcpu=gfx90a -O2 -S %t/c.ll | grep __printf_alloc
; RUN: %opt %amdgpu -mcpu=gfx90a -O2 -S %t/c.ll -o %t/lowered && not grep __printf_alloc %t/lowered
; RUN: %to-binary gfx90a < %t/lowered

; RUN: %opt %nvptx -passes=amdgpu-keep-printf -S %t/c.ll | not grep nobuiltin
; RUN: %opt %amdgpu -passes='amdgpu-keep-printf<no-runtime>' -S %t/c.ll | not grep nobuiltin
; RUN: %opt %amdgpu -mcpu=gfx90a -O2 -S %t/opencl.ll | grep __printf_alloc

;--- c.ll
@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)
define void @f(i32 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i32 %x)
  ret void
}

;--- opencl.ll
@format = private addrspace(4) constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr addrspace(4), ...)
define void @f(i32 %x) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 %x)
  ret void
}
