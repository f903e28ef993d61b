; The result of a link in which one module has been through the pass and the other has not.
; RUN: %opt %nvptx -passes=nvptx-fix-names -S %s | FileCheck %s --implicit-check-not=declare

; CHECK:      define void @"a_$_b"()
; CHECK-NEXT: call void @"c_$_d"()
define void @a.b() {
  call void @c.d()
  ret void
}

; CHECK:      define void @"c_$_d"()
; CHECK-NEXT: call void @"a_$_b"()
define void @"c_$_d"() {
  call void @"a_$_b"()
  ret void
}

declare void @"a_$_b"()
declare void @c.d()
