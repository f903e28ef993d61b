; The driver decides which branch runs, and both must agree with C.
; RUN: %opt -passes=gpu-lower-stack-atomics -S %s | sed s/llvm.nvvm.isspacep.local/is_on_stack/ > %t.ll
; RUN: grep -c 'call i1 @is_on_stack' %t.ll | grep -x 7
; RUN: %run-on-host %S/Inputs/atomics.c < %t.ll | FileCheck %s

; CHECK: 2000 checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

define internal i32 @steps(ptr %p, i32 %x, i32 %y) {
  store atomic i32 %x, ptr %p release, align 4
  %a = atomicrmw nand ptr %p, i32 %y monotonic
  %b = atomicrmw min ptr %p, i32 %a monotonic
  %c = atomicrmw uinc_wrap ptr %p, i32 %y monotonic
  %odd = or i32 %c, 1
  %next = add i32 %odd, 1
  %pair = cmpxchg ptr %p, i32 %next, i32 %b seq_cst seq_cst
  %swapped = extractvalue { i32, i1 } %pair, 1
  %bit = zext i1 %swapped to i32
  %d = atomicrmw sub ptr %p, i32 %bit monotonic
  %r = load atomic i32, ptr %p acquire, align 4
  ret i32 %r
}

define i32 @on_slot(i32 %x, i32 %y) {
  %slot = alloca i32
  %r = call i32 @steps(ptr %slot, i32 %x, i32 %y)
  ret i32 %r
}
