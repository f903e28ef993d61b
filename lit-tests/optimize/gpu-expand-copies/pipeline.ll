; A load and a store that may overlap become a memmove, which keeps their alignment.
; RUN: %opt %nvptx -passes='default<O3>' %s | llc -mcpu=sm_80 | FileCheck %s
; RUN: env GPUPASSES_OPTIONS=no-optimize %opt %nvptx -passes='default<O3>' -S %s \
; RUN:   | FileCheck %s --check-prefix=OFF

; CHECK-NOT:     {{ld|st}}.{{[bu]8}}
; CHECK-COUNT-8: ld.v{{4.[bu]32|2.[bu]64}}
; CHECK-COUNT-8: st.v{{4.[bu]32|2.[bu]64}}
; OFF: @llvm.memmove.p0.p0.i64(ptr {{(align 16 )?}}%to, ptr {{(align 16 )?}}%from, i64 128,
define void @overlapping(ptr %to, ptr %from) {
  %v = load <32 x i32>, ptr %from, align 16
  store <32 x i32> %v, ptr %to, align 16
  ret void
}
