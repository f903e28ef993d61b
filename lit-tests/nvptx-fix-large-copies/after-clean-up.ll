; llc deletes dead uses and needless phis, and would then copy after the source has changed.
; RUN: %opt %nvptx -passes=nvptx-fix-large-copies -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX

; PTX-LABEL: dead_use(
; PTX-NOT:   {{st\.}}
; PTX:       {{ld\.[buv][0-9]}}
; CHECK-LABEL: @dead_use(
; CHECK:       %v = freeze [40 x i32]
define void @dead_use(ptr %from, ptr %to) {
  %v = load [40 x i32], ptr %from
  %dead = extractvalue [40 x i32] %v, 0
  store i32 7, ptr %from
  store [40 x i32] %v, ptr %to
  ret void
}

; PTX-LABEL: needless_phi(
; PTX-NOT:   {{st\.}}
; PTX:       {{ld\.[buv][0-9]}}
; CHECK-LABEL: @needless_phi(
; CHECK:       %v = freeze [40 x i32]
define void @needless_phi(ptr %from, ptr %to) {
entry:
  %v = load [40 x i32], ptr %from
  br label %next
next:
  %same = phi [40 x i32] [ %v, %entry ]
  store i32 7, ptr %from
  store [40 x i32] %same, ptr %to
  ret void
}

; CHECK-LABEL: @computes(
; CHECK-NOT:   freeze
define void @computes(ptr %p) {
  %v = load <32 x float>, ptr %p
  %twice = fadd <32 x float> %v, %v
  store <32 x float> %twice, ptr %p
  ret void
}
