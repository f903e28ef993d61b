; RUN: %opt %nvptx -passes=gpu-fix-conventions -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=NVPTX < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | grep -c '\.entry' | grep -x 2
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-fix-conventions -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=AMDGPU < %t.ll
; RUN: %to-binary gfx90a < %t.ll

; NVPTX:  define ptx_kernel void @from_opencl(
; AMDGPU: define spir_kernel void @from_opencl(
define spir_kernel void @from_opencl() {
  ret void
}

; NVPTX:       define ptx_kernel void @from_hip(
; NVPTX-NEXT:  call preserve_mostcc void @rare()
; AMDGPU:      define amdgpu_kernel void @from_hip(
; AMDGPU-NEXT: call void @rare()
; AMDGPU-NEXT: call void %callee()
; AMDGPU-NEXT: call fastcc void %callee()
define amdgpu_kernel void @from_hip(ptr %callee) {
  call preserve_mostcc void @rare()
  call spir_func void %callee()
  call fastcc void %callee()
  ret void
}

; AMDGPU: define void @rare(
define preserve_mostcc void @rare() noinline {
  ret void
}
