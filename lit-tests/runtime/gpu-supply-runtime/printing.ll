; gpu-tests/kernels/programs/printing.c checks what is printed.

; RUN: split-file %s %t
; RUN: %opt %nvptx -passes=gpu-supply-runtime -S %t/calls.ll | FileCheck %s --check-prefixes=CHECK,NVPTX
; RUN: %opt %amdgpu -passes=gpu-supply-runtime -S %t/calls.ll | FileCheck %s --check-prefixes=CHECK,AMDGPU
; RUN: gpupasses compile %t/calls.ll --arch sm_90 -o %t/out.cubin

; The runtime gives a kernel the buffer for host calls only if its metadata asks for one.
; RUN: gpupasses compile %t/calls.ll %t/kernel.ll --arch gfx1100 -o %t/out.hsaco
; RUN: llvm-readelf --notes %t/out.hsaco | grep hidden_hostcall_buffer
; RUN: llvm-nm --undefined-only %t/out.hsaco | count 0

; CHECK-LABEL: define void @plain(
; CHECK:       fpext float %y to double
; NVPTX:       store i32 %x, {{.*}} align 4
; NVPTX:       getelementptr i8, {{.*}} i64 8
; NVPTX:       call i32 @vprintf(ptr @plain.format,
; AMDGPU:      call i64 @__ockl_printf_begin(
; AMDGPU:      call i64 @__ockl_printf_append_args(

; CHECK-LABEL: define void @to_stream(
; NVPTX:       call i32 @vprintf(
; AMDGPU:      call i64 @__ockl_fprintf_stderr_begin()

; CHECK-LABEL: define void @sized(
; CHECK-COUNT-2: call i32 @__gpupasses_vfprintf(

; CHECK-LABEL: define weak void @__assert_fail(
; NVPTX:       call void @__assertfail(ptr %0, ptr %1, i32 %2, ptr %3, i64 1)
; AMDGPU:      call i64 @__ockl_fprintf_stderr_begin()
; CHECK:       call void @llvm.trap()

; CUDA specifies its own printf, and OpenMP links one.
; RUN: %opt %nvptx -passes=gpu-legalize -S %t/cuda.ll | not grep __gpupasses
; RUN: %opt %amdgpu -passes=gpu-supply-runtime -S %t/openmp.ll | grep 'declare i32 @puts'

; RUN: not %opt %nvptx -passes=gpu-supply-runtime -S %t/vector.ll 2>&1 | FileCheck %s --check-prefix=VECTOR
; VECTOR: @f: printf cannot print <2 x float>

;--- calls.ll
@plain.format = private constant [6 x i8] c"%d %f\00"
@sized.format = private constant [4 x i8] c"%zu\00"
@stderr = external global ptr

define void @plain(i32 %x, float %y) {
  call i32 (ptr, ...) @printf(ptr @plain.format, i32 %x, float %y)
  ret void
}

define void @to_stream() {
  %stream = load ptr, ptr @stderr
  call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @plain.format, i32 1, double 2.0)
  ret void
}

define void @sized(i64 %size, ptr %format) {
  call i32 (ptr, ...) @printf(ptr @sized.format, i64 %size)
  call i32 (ptr, ...) @printf(ptr %format, i64 %size)
  call void @__assert_fail(ptr %format, ptr %format, i32 1, ptr %format)
  unreachable
}

declare i32 @printf(ptr, ...)
declare i32 @fprintf(ptr, ptr, ...)
declare void @__assert_fail(ptr, ptr, i32, ptr)

;--- kernel.ll
target triple = "amdgcn-amd-amdhsa"
declare void @plain(i32, float)
define amdgpu_kernel void @kernel() {
  call void @plain(i32 1, float 2.0)
  ret void
}

;--- cuda.ll
declare i32 @vprintf(ptr, ptr)
define void @f(ptr %format) {
  call i32 @vprintf(ptr %format, ptr null)
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}

;--- openmp.ll
declare i32 @puts(ptr)
define void @f(ptr %line) {
  call i32 @puts(ptr %line)
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 7, !"openmp-device", i32 51}

;--- vector.ll
declare i32 @printf(ptr, ...)
define void @f(ptr %format, <2 x float> %pair) {
  call i32 (ptr, ...) @printf(ptr %format, <2 x float> %pair)
  ret void
}
