; In a standard pipeline the plugin inserts itself.

; DEFINE: %{run} = %opt -mcpu=sm_90 -S %s -passes
; DEFINE: %{is-legal} = FileCheck %s --implicit-check-not='call {{.*}}@llvm.{{(sin|pow|powi)}}.'
; RUN: %{run}='default<O0>' | %to-binary sm_90 -O0
; RUN: %{run}='default<O1>' | %{is-legal}
; RUN: %{run}='default<O2>' | %{is-legal}
; RUN: %{run}='default<O3>' | %{is-legal}
; RUN: %{run}='default<Os>' | %{is-legal}
; RUN: %{run}='default<Oz>' | %{is-legal}
; RUN: %{run}='lto<O2>' | %{is-legal}
; RUN: %{run}='thinlto<O2>' | %{is-legal}
; RUN: %{run}='lto<O0>' | %to-binary sm_90 -O0

; RUN: %{run}='instcombine' | FileCheck %s --check-prefix=UNTOUCHED
; RUN: env GPUPASSES_OPTIONS=off %{run}='default<O2>' | FileCheck %s --check-prefix=UNTOUCHED
; UNTOUCHED: call double @llvm.sin.f64(double %x)

; The triple is a CPU's, since LLVM 18 cannot parse the NVPTX pipeline that it prints.
; RUN: env 'GPUPASSES_OPTIONS=vendor; size=64' %opt -mtriple=x86_64 -passes='default<O2>' -print-pipeline-passes -disable-output %s | FileCheck %s --check-prefix=PIPELINE
; PIPELINE: gpu-prepare<size=64>,{{.*}},gpu-lower-early<vendor;size=64;no-verify>,{{.*}},gpu-legalize<vendor;size=64>

; RUN: env GPUPASSES_OPTIONS=nonsense %opt -mtriple=x86_64-linux-gnu -passes='default<O3>' %s -o %t.with
; RUN: opt -mtriple=x86_64-linux-gnu -passes='default<O3>' %s -o %t.without
; RUN: cmp %t.with %t.without

target triple = "nvptx64-nvidia-cuda"

define double @sine(double %x) {
  %r = call double @llvm.sin.f64(double %x)
  ret double %r
}

; CHECK-LABEL: @folds_after_inlining(
; CHECK-NEXT: ret double 0x3FEAED548F090CEE
define double @folds_after_inlining() {
  %r = call double @sine(double 1.0) alwaysinline
  ret double %r
}

; The optimizer makes this a powi.
define double @integer_power(double %x, i32 %n) {
  %y = sitofp i32 %n to double
  %r = call fast double @llvm.pow.f64(double %x, double %y)
  ret double %r
}

declare double @llvm.sin.f64(double)
declare double @llvm.pow.f64(double, double)
