; A remark shows whether the speed passes ran.

; DEFINE: %{run} = %opt -mcpu=sm_90 -S %s -pass-remarks=nvptx-recognize-libdevice -o %t.ll -passes
; RUN: %{run}='default<O1>' 2>&1 | FileCheck %s
; RUN: %{run}='default<Oz>' 2>&1 | FileCheck %s
; RUN: %{run}='lto<O2>' 2>&1 | FileCheck %s
; RUN: %{run}='gpu-optimize,gpu-legalize' 2>&1 | FileCheck %s
; RUN: %to-binary sm_90 < %t.ll

; RUN: %{run}='default<O0>' 2>&1 | not grep remark
; RUN: %{run}=gpu-legalize 2>&1 | not grep remark
; RUN: env GPUPASSES_OPTIONS=no-optimize %{run}='default<O3>' 2>&1 | not grep remark
; RUN: %to-binary sm_90 < %t.ll

; CHECK: remark: {{.*}}recognized llvm.sin

target triple = "nvptx64-nvidia-cuda"

define double @sine(double %x) {
  %r = call double @__nv_sin(double %x)
  ret double %r
}

declare double @__nv_sin(double)
