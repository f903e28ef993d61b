; A copy is a kernel too, with the same launch bounds.
; RUN: %opt %nvptx -passes=gpu-resolve-aliases %s | llc -mcpu=sm_90 | FileCheck %s

; CHECK:      .entry k()
; CHECK-NEXT: .maxntid 64
; CHECK:      .entry copy()
; CHECK-NEXT: .maxntid 64
@copy = alias void (), ptr @k

define void @k() {
  ret void
}

!nvvm.annotations = !{!0, !1}
!0 = !{ptr @k, !"kernel", i32 1}
!1 = !{ptr @k, !"maxntidx", i32 64}
