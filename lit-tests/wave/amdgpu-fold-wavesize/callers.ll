; A function with no processor of its own has the size of the kernels that reach it.

; RUN: %opt -passes=amdgpu-fold-wavesize -S %s | FileCheck %s
; RUN: not %opt -passes='amdgpu-fold-wavesize<size=64>' -S %s 2>&1 | FileCheck %s --check-prefix=ERROR

; ERROR: @of_both: size=64 contradicts the function, which runs in waves of 32

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: define i32 @of_wave64(
; CHECK-NEXT: ret i32 64
define i32 @of_wave64() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

define void @recursive(ptr %out) {
  %size = call i32 @of_wave64()
  store i32 %size, ptr %out
  call void @recursive(ptr %out)
  ret void
}

; CHECK-LABEL: define i32 @of_both(
; CHECK-NEXT: call i32 @llvm.amdgcn.wavefrontsize()
define i32 @of_both() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

; CHECK-LABEL: define i32 @of_nobody(
; CHECK-NEXT: call i32 @llvm.amdgcn.wavefrontsize()
define i32 @of_nobody() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

; CHECK-LABEL: define weak i32 @replaceable(
define weak i32 @replaceable() {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  ret i32 %size
}

; CHECK-LABEL: @wave64(
; CHECK: store i32 64, ptr %out
; CHECK: store i32 %other, ptr %out
define amdgpu_kernel void @wave64(ptr %out) "target-cpu"="gfx90a" {
  call void @recursive(ptr %out)
  %size = call i32 @of_both()
  store i32 %size, ptr %out
  %other = call i32 @replaceable()
  store i32 %other, ptr %out
  ret void
}

; CHECK-LABEL: @wave32(
; CHECK: store i32 32, ptr %out
define amdgpu_kernel void @wave32(ptr %out) "target-cpu"="gfx1030" {
  %size = call i32 @of_both()
  store i32 %size, ptr %out
  ret void
}

declare i32 @llvm.amdgcn.wavefrontsize()
