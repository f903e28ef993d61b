; RUN: %opt %nvptx -mcpu=sm_60 -passes=nvptx-expand-orderings -S < %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-20+ %{FENCE%} %else %{MEMBAR%} < %t.ll
; RUN: %opt -passes=nvptx-expand-orderings -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_60 %t.ll -o /dev/null
; RUN: %opt %nvptx -mcpu=sm_90 -passes=nvptx-expand-orderings -S %s > %t.ll
; RUN: %if llvm-20+ %{ not %} grep -q membar %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null

; CHECK-LABEL: @ordered(
; CHECK-NEXT:  %a = load atomic i32, ptr %p syncscope("block") monotonic
; CHECK-NEXT:  membar.cta
; CHECK-NEXT:  membar.gl
; CHECK-NEXT:  store atomic i32 %a, ptr %p syncscope("device") monotonic
; CHECK-NEXT:  membar.sys
; CHECK-NEXT:  %b = load atomic i32, ptr %p monotonic
; CHECK-NEXT:  membar.sys
; MEMBAR-NEXT: membar.sys
; FENCE-NEXT:  fence release
define i32 @ordered(ptr %p) {
  %a = load atomic i32, ptr %p syncscope("block") acquire, align 4
  store atomic i32 %a, ptr %p syncscope("device") release, align 4
  %b = load atomic i32, ptr %p seq_cst, align 4
  fence release
  ret i32 %b
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT:  load atomic i32, ptr %p monotonic
; CHECK-NEXT:  atomicrmw add ptr %p, i32 %a monotonic
; CHECK-NEXT:  ret void
define void @untouched(ptr %p) {
  %a = load atomic i32, ptr %p monotonic, align 4
  atomicrmw add ptr %p, i32 %a monotonic
  ret void
}
