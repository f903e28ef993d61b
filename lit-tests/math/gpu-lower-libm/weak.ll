; RUN: %opt %nvptx -mcpu=sm_80 -passes='gpu-lower-libm<vendor>' -S %s | FileCheck %s
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; The optimizer must not turn a body back into a call of itself.
; RUN: %opt %nvptx -mcpu=sm_80 -passes='gpu-legalize,default<O3>' -S %s | FileCheck %s --check-prefix=BODY
; BODY-LABEL: define weak double @sin(
; BODY-NOT: {{@sin\(|@llvm.sin}}
; BODY: {{^}}}

; A strong definition wins.
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s -o %t.bc
; RUN: echo 'define double @sin(double %own) { ret double %own }' | llvm-link -S %t.bc - | FileCheck %s --check-prefix=LINKED
; LINKED: define double @sin(double %own)

@table = addrspace(1) global ptr @erfcf

; CHECK-LABEL: @at_the_call(
; CHECK-NEXT: %kept = call double @sin(double %x)
; CHECK-NEXT: [[FROZEN:%.+]] = freeze double %kept
; CHECK-NEXT: %lowered = call double @__nv_sin(double [[FROZEN]])
define double @at_the_call(double %x) {
  %kept = call double @sin(double %x) nobuiltin
  %lowered = call double @sin(double %kept)
  ret double %lowered
}

; CHECK-LABEL: @on_the_caller(
; CHECK-NEXT: %kept = call double @sin(double %x)
; CHECK-NEXT: [[FROZEN:%.+]] = freeze double %kept
; CHECK-NEXT: %lowered = call double @__nv_cosh(double [[FROZEN]])
define double @on_the_caller(double %x) "no-builtin-sin" {
  %kept = call double @sin(double %x)
  %lowered = call double @cosh(double %kept)
  ret double %lowered
}

; CHECK-LABEL: @on_the_callee(
; CHECK-NEXT: %kept = call double @asinh(double %x)
define double @on_the_callee(double %x) {
  %kept = call double @asinh(double %x)
  ret double %kept
}

; CHECK-LABEL: define double @__nv_asinh(
define double @__nv_asinh(double %x) {
  %r = call double @asinh(double %x)
  ret double %r
}

; CHECK-LABEL: define weak double @sin(double %0)
; CHECK: call double @__nv_sin(double %1)
declare !dbg !1 double @sin(double)

; CHECK-LABEL: define weak float @erfcf(float %0)
; CHECK: call float @__nv_erfcf(float %1)
declare float @erfcf(float)

; Calling the module's own __nv_asinh would recurse forever, since that calls asinh.
; CHECK-LABEL: define weak double @asinh(double %0)
; CHECK: call double @__nv_asinh.fresh(double %1)
declare double @asinh(double) nobuiltin

; CHECK-NOT: @cosh(
declare double @cosh(double)

!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !DISubprogram(name: "sin", spFlags: DISPFlagOptimized)
