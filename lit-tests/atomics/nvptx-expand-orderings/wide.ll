; REQUIRES: llvm-22+
; RUN: %opt -mcpu=sm_90 -passes='nvptx-expand-orderings<relaxed-atomics>' -S %s | FileCheck %s
; RUN: %opt -mcpu=sm_100 -passes='gpu-legalize<relaxed-atomics>' %s | llc -mcpu=sm_100 -o %t.ptx
; RUN: %if ptxas %{ ptxas -arch=sm_100 %t.ptx -o %t.cubin %}

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @sequential(
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  load atomic i128, ptr %p monotonic
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  membar.cta
; CHECK-NEXT:  atomicrmw xchg ptr %p, i128 %x syncscope("block") monotonic
; CHECK-NEXT:  membar.cta
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  store atomic i128 %y, ptr %p monotonic
; CHECK-NEXT:  store atomic i128 %y, ptr %p release
; CHECK-NEXT:  cmpxchg ptr %p, i128 %x, i128 %y seq_cst seq_cst
define void @sequential(ptr %p) {
  %x = load atomic i128, ptr %p seq_cst, align 16
  %y = atomicrmw xchg ptr %p, i128 %x syncscope("block") seq_cst
  store atomic i128 %y, ptr %p seq_cst, align 16
  store atomic i128 %y, ptr %p release, align 16
  cmpxchg ptr %p, i128 %x, i128 %y seq_cst seq_cst
  ret void
}
