; RUN: %opt -mcpu=sm_90 -passes=nvptx-pool-constants -pass-remarks=pool -S %s -o %t.ll 2>&1 | grep 'moved 3 constants'
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=nvptx-pool-constants -pass-remarks=pool -disable-output %t.ll 2>&1 | not grep remark
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt -mcpu=sm_80 -passes=nvptx-pool-constants -S %s | not grep load

; With room for one constant, the inner loop's gets it.
; RUN: sed 's/\[1 x double\]/[6143 x double]/' %s | %opt -mcpu=sm_90 -passes=nvptx-pool-constants -S | FileCheck %s --check-prefix=FULL
; RUN: sed 's/= addrspace(4) global \(.*\) zeroinitializer/= external addrspace(4) global \1/' %s | %opt -mcpu=sm_90 -passes=nvptx-pool-constants -S | not grep load

target triple = "nvptx64-nvidia-cuda"

@own = addrspace(4) global [1 x double] zeroinitializer

; CHECK: @[[TENTH:.*]] = weak dso_local addrspace(4) externally_initialized global double 1.000000e-01

; CHECK-LABEL: @iterate(
; CHECK:      %once = fmul double %x, %
; CHECK:      [[LOADED:%.+]] = load double, ptr addrspace(4) @[[TENTH]]
; CHECK-NEXT: %next = call double @llvm.fma.f64(double %y, double 1.500000e+00, double [[LOADED]])
; CHECK:      %scaled = fmul double %next, %
; CHECK-NEXT: fdiv double %scaled, 9.000000e-01
; FULL:       %next = call double @llvm.fma.f64(double %y, double 1.500000e+00, double %
; FULL:       %scaled = fmul double %next, 7.000000e-02
define double @iterate(double %x) {
entry:
  %once = fmul double %x, 0.3
  br label %outer
outer:
  %start = phi double [ %once, %entry ], [ %quotient, %latch ]
  br label %inner
inner:
  %y = phi double [ %start, %outer ], [ %next, %inner ]
  %next = call double @llvm.fma.f64(double %y, double 1.5, double 0.1)
  %is.small = fcmp olt double %next, 4.0
  br i1 %is.small, label %inner, label %latch
latch:
  %scaled = fmul double %next, 0.07
  %quotient = fdiv double %scaled, 0.9
  %again = fcmp olt double %quotient, %x
  br i1 %again, label %outer, label %exit
exit:
  ret double %quotient
}

; CHECK-LABEL: @seldom(
; CHECK-NOT:   load
define double @seldom(double %x, i1 %is.rare) {
entry:
  br i1 %is.rare, label %rare, label %usual, !prof !{!"branch_weights", i32 1, i32 2000}
rare:
  %r = fmul double %x, 0.1
  ret double %r
usual:
  ret double %x
}

declare double @llvm.fma.f64(double, double, double)
