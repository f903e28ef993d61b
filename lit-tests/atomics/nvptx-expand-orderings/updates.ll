; RUN: %opt %nvptx -mcpu=sm_90 -passes=nvptx-expand-orderings -S %s -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-21+ %{NATIVE%} %else %{MEMBAR%} < %t.ll
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt %nvptx -mcpu=sm_60 -passes=nvptx-expand-orderings -S %s | FileCheck %s --check-prefixes=CHECK,MEMBAR

; CHECK-LABEL: @lock_and_unlock(
; CHECK-NEXT:  atomicrmw xchg ptr %lock, i32 1 syncscope("device") monotonic
; CHECK-NEXT:  membar.gl
; CHECK-NEXT:  membar.cta
; CHECK-NEXT:  atomicrmw xchg ptr %lock, i32 0 syncscope("block") monotonic
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  %old = atomicrmw sub ptr %lock, i32 1 monotonic
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  ret i32 %old
define i32 @lock_and_unlock(ptr %lock) {
  atomicrmw xchg ptr %lock, i32 1 syncscope("device") acquire
  atomicrmw xchg ptr %lock, i32 0 syncscope("block") release
  %old = atomicrmw sub ptr %lock, i32 1 acq_rel
  ret i32 %old
}

; CHECK-LABEL: @acquires_on_failure(
; MEMBAR-NEXT: cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
; MEMBAR-NEXT: membar.sys
; NATIVE-NEXT: cmpxchg ptr %p, i32 0, i32 1 monotonic acquire
; CHECK-NEXT:  ret void
define void @acquires_on_failure(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 monotonic acquire
  ret void
}
