; RUN: %opt -passes=nvptx-branch-selects -pass-remarks=nvptx -S %s -o %t.ll 2>%t.remarks
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -passes=nvptx-branch-selects -S %t.ll | FileCheck %s
; RUN: %opt -mcpu=sm_90 -passes='default<O3>' %s | llc -mcpu=sm_90 | FileCheck %s --check-prefix=PTX
; RUN: sed -E 's/call (float|double) asm "", "=.,0"\((.*)\).*/freeze \2/' %t.ll | %run-on-host %S/Inputs/values.c

; REMARK: turned a select into a branch

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @guarded_root(
; CHECK:       [[FROZEN:%.*]] = freeze i1 %positive
; CHECK-NEXT:  br i1 [[FROZEN]], label %then, label %else
; CHECK:       then:
; CHECK-NEXT:  [[PINNED:%.*]] = call float asm "", "=f,0"(float %x)
; CHECK-NEXT:  %root = call float @llvm.sqrt.f32(float [[PINNED]])
; CHECK-NEXT:  %total = fadd float %sum, %root
; CHECK:       %r = phi float [ %total, %then ], [ %sum, %else ]
; PTX-LABEL:   .func {{.*}} guarded_root(
; PTX-NOT:     sqrt.rn
; PTX:         bra
; PTX:         sqrt.rn.f32
define float @guarded_root(float %x, float %sum) {
  %root = call float @llvm.sqrt.f32(float %x)
  %total = fadd float %sum, %root
  %positive = fcmp ogt float %x, 0.0
  %r = select i1 %positive, float %total, float %sum
  ret float %r
}

; CHECK-LABEL: @either_quotient(
; CHECK:       then:
; CHECK:       %inverse = fdiv double 1.0{{.*}}, %{{[0-9]+}}
; CHECK:       else:
; CHECK:       %ratio = fdiv double %{{[0-9]+}}, %y
define double @either_quotient(double %x, double %y) {
  %inverse = fdiv double 1.0, %x
  %difference = fsub double %x, %y
  %ratio = fdiv double %difference, %y
  %less = fcmp olt double %x, %y
  %r = select i1 %less, double %inverse, double %ratio
  ret double %r
}

; CHECK-LABEL: @kept(
; CHECK-NOT:   br
; CHECK:       ret
define float @kept(i1 %c, float %x, float %y, ptr %out) {
  %approximate = fdiv afn float %x, %y
  %a = select i1 %c, float %approximate, float %x
  %stored = fdiv float %y, %x
  store float %stored, ptr %out
  %b = select i1 %c, float %stored, float %a
  ret float %b
}

; CHECK-LABEL: @small(
; CHECK:       select
define float @small(i1 %c, float %x, float %y) optsize {
  %ratio = fdiv float %x, %y
  %r = select i1 %c, float %ratio, float %x
  ret float %r
}

declare float @llvm.sqrt.f32(float)
