; RUN: %opt -mcpu=sm_90 -passes=nvptx-reduce-float-division -pass-remarks=nvptx -S < %s 2>%t.remarks > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -passes=nvptx-reduce-float-division -pass-remarks=nvptx -disable-output %t.ll 2>&1 | count 0
; RUN: %opt -mcpu=sm_90 -passes='default<O3>' -S %s -o %t.ll
; RUN: llc -mcpu=sm_90 < %t.ll | FileCheck %s --check-prefix=PTX
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt %amdgpu -passes=nvptx-reduce-float-division -S %s | not grep llvm.fma

; REMARK: replaced fdiv float by a multiplication

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @constant(
; CHECK:      %[[N:.*]] = freeze float %n
; CHECK-NEXT: %[[E:.*]] = fmul float %[[N]], 0x3FD5555560000000
; CHECK-NEXT: %[[R:.*]] = call float @llvm.fma.f32(float %[[E]], float -3.000000e+00, float %[[N]])
; CHECK-NEXT: call float @llvm.fma.f32(float %[[R]], float 0x3FD5555560000000, float %[[E]])
; CHECK:      fcmp oge float %{{.*}}, 0x3B20000000000000
; CHECK:      fdiv float %{{.*}}, 3.000000e+00
; The back end does not speculate the fallback.
; PTX-LABEL: constant(
; PTX-NOT: div.rn
; PTX:     bra
; PTX:     div.rn.f32
define float @constant(float %n) {
  %q = fdiv contract float %n, 3.0
  ret float %q
}

; CHECK-LABEL: @invariant(
; CHECK:      %[[D:.*]] = freeze double %d
; CHECK:      %[[Y:.*]] = fdiv double 1.000000e+00, %[[D]]
; CHECK:      {{^}}loop:
; CHECK:      fmul double %{{.*}}, %[[Y]]
define double @invariant(double %first, double %d) {
entry:
  br label %loop
loop:
  %n = phi double [ %first, %entry ], [ %q, %loop ]
  %q = fdiv double %n, %d
  %more = fcmp ogt double %q, 1.0
  br i1 %more, label %loop, label %done
done:
  ret double %q
}

; CHECK-LABEL: @short_loop(
; CHECK-NOT: fmul
define float @short_loop(float %first, float %d) {
entry:
  br label %loop
loop:
  %n = phi float [ %first, %entry ], [ %q, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = fdiv float %n, %d
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 15
  br i1 %more, label %loop, label %done
done:
  ret float %q
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: fmul
define void @left_alone(float %n, float %d, half %h, <2 x float> %v) {
  %reciprocal = fdiv arcp float %n, 3.0
  %approximate = fdiv afn float %n, 3.0
  %power_of_two = fdiv float %n, 4.0
  %zero = fdiv float %n, 0.0
  %subnormal = fdiv float %n, 0x3808000000000000
  %subnormal_reciprocal = fdiv float %n, 0x47D8000000000000
  %nan = fdiv float %n, 0x7FF8000000000000
  %undefined = fdiv float %n, poison
  %few.1 = fdiv float %n, %d
  %few.2 = fdiv float %few.1, %d
  %few.3 = fdiv float %few.2, %d
  %half = fdiv half %h, 3.0
  %vector = fdiv <2 x float> %v, <float 3.0, float 3.0>
  ret void
}

; CHECK-LABEL: @small(
; CHECK-NEXT: fdiv
define float @small(float %n) optsize {
  %q = fdiv float %n, 3.0
  ret float %q
}

; CHECK-LABEL: @unsafe(
; CHECK-NEXT: fdiv
define float @unsafe(float %n) "unsafe-fp-math"="true" {
  %q = fdiv float %n, 3.0
  ret float %q
}
