; LLVM's options see each pass under its own name, inside gpu-legalize too.

; RUN: %opt -passes='gpu-legalize<vendor;size=64>,function(nvptx-expand-powi)' -print-pipeline-passes -disable-verify -disable-output %s | FileCheck %s --check-prefix=PIPELINE
; PIPELINE: gpu-legalize<vendor;size=64>,function(nvptx-expand-powi)

; RUN: %opt -passes='gpu-legalize<vendor>' -print-after=gpu-lower-math -disable-output %s 2>&1 | FileCheck %s --check-prefix=AFTER
; AFTER-NOT: IR Dump
; AFTER: IR Dump After gpu-lower-math
; AFTER: call double @__nv_sin(

; RUN: %opt -passes=gpu-legalize -time-passes -disable-output %s 2>&1 | FileCheck %s --check-prefix=TIME
; TIME-DAG: gpu-lower-math
; TIME-DAG: gpu-link-libs
; TIME-DAG: gpu-legalize

; RUN: %opt -passes='gpu-legalize<vendor>' -pass-remarks='gpu-(lower-math|link-libs)' -disable-output %s 2>&1 | FileCheck %s --check-prefix=REMARKS
; REMARKS: remark: {{.*}}lowered llvm.sin on double to __nv_sin
; REMARKS-NEXT: remark: {{.*}}linked __nv_sin from

; RUN: %opt -passes='instcombine,gpu-lower-math<vendor>' -S %s | FileCheck %s --check-prefix=FUNCTION
; FUNCTION: call double @__nv_sin(

target triple = "nvptx64-nvidia-cuda"

define double @f(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}

declare double @llvm.sin.f64(double)
