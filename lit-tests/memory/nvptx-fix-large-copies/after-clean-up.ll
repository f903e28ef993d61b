; llc deletes dead uses and needless phis, and would then copy after the source has changed.
; RUN: %opt %nvptx -passes=nvptx-fix-large-copies -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll

; CHECK-LABEL: @dead_use(
; CHECK:       @llvm.memcpy.p0.p0.i64(ptr %{{.+}}, ptr align 4 %from,
; CHECK:       store i32 7
define void @dead_use(ptr %from, ptr %to) {
  %v = load [40 x i32], ptr %from, !noundef !{}
  %dead = extractvalue [40 x i32] %v, 0
  store i32 7, ptr %from
  store [40 x i32] %v, ptr %to
  ret void
}

; CHECK-LABEL: @needless_phi(
; CHECK:       @llvm.memcpy.p0.p0.i64(ptr %{{.+}}, ptr align 4 %from,
; CHECK:       store i32 7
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

; CHECK-LABEL: @put_back(
; CHECK-NEXT:  @llvm.memmove
; CHECK-NEXT:  ret void
define void @put_back(ptr %from, ptr %to) {
  %v = load [40 x i32], ptr %from
  %first = extractvalue [40 x i32] %v, 0
  %same = insertvalue [40 x i32] %v, i32 %first, 0
  store [40 x i32] %same, ptr %to
  ret void
}

; CHECK-LABEL: @computes(
; CHECK-NEXT:  %v = load
; CHECK-NEXT:  %twice = fadd
; CHECK-NEXT:  store
define void @computes(ptr %p) {
  %v = load <32 x float>, ptr %p
  %twice = fadd <32 x float> %v, %v
  store <32 x float> %twice, ptr %p
  ret void
}
