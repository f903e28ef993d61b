; Before GFX8 the size must stay uniform.
; REQUIRES: llvm-20+
; RUN: %opt %amdgpu -mcpu=gfx700 -passes=amdgpu-fix-dynamic-allocas -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=gfx700 %t.ll -o /dev/null
target datalayout = "A5"

; CHECK: alloca i32, i32 %n
; CHECK: lshr i32 %{{.*}}, 6
; CHECK: call i32 asm "", "=s,0"(i32 4)
define amdgpu_kernel void @kernel(i32 %n) {
  %sized = alloca i32, i32 %n, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %sized
  br label %later
later:
  %fixed = alloca i32, i32 4, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %fixed
  ret void
}
