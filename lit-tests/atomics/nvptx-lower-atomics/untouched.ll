; RUN: split-file %s %t
; DEFINE: %{same} = %opt %nvptx -mcpu=sm_90 -S -passes=verify %t/input.ll -o %t/expected && \
; DEFINE:   %opt %nvptx -mcpu=sm_90 -S %t/input.ll -o %t/found

; RUN: cp %t/right.ll %t/input.ll && %{same} -passes=nvptx-lower-atomics && diff %t/expected %t/found
; RUN: cp %t/bare.ll %t/input.ll && %{same} -passes='gpu-legalize<relaxed-atomics>' && diff %t/expected %t/found
; RUN: %{same} -passes=gpu-legalize && not diff %t/expected %t/found
; RUN: %opt %nvptx -mcpu=sm_90 -S -passes=gpu-legalize %t/cuda.ll | FileCheck %s --check-prefix=CUDA
; RUN: %opt %amdgpu -mcpu=gfx90a -S -passes=nvptx-lower-atomics %t/bare.ll | not grep asm

;--- right.ll
define void @right(ptr %p, ptr addrspace(3) %shared, float %x) {
  atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
  atomicrmw add ptr addrspace(3) %shared, i32 1 monotonic
  atomicrmw fadd ptr addrspace(3) %shared, float %x monotonic
  atomicrmw fadd ptr %p, float 1.0 syncscope("device") monotonic
  ret void
}

define void @flushes(ptr %p, float %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  atomicrmw fadd ptr %p, float %x syncscope("device") monotonic
  ret void
}

;--- bare.ll
define void @bare(ptr %p, float %x) {
  atomicrmw add ptr %p, i32 1 monotonic
  atomicrmw fadd ptr %p, float %x seq_cst
  cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
  ret void
}

;--- cuda.ll
; CUDA-LABEL: @builtins_and_not(
; CUDA-NEXT: atomicrmw fadd ptr %p, float %x seq_cst
; CUDA-NEXT: cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
; CUDA-NEXT: atom.release.sys.add.u32
define void @builtins_and_not(ptr %p, float %x) {
  atomicrmw fadd ptr %p, float %x seq_cst
  cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
  atomicrmw add ptr %p, i32 1 release
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
