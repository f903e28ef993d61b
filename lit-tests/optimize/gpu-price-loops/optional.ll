; The pass is an optimization: optnone and -opt-bisect-limit skip it, but no required pass.

; RUN: %opt -passes=gpu-price-loops -S %s | FileCheck %s --check-prefixes=CHECK,RUNS
; RUN: %opt -passes='function(gpu-price-loops)' -S %s | FileCheck %s --check-prefixes=CHECK,RUNS
; RUN: %opt -passes='gpu-price-loops,function(gpu-price-loops)' -opt-bisect-limit=0 -S %s 2> %t.log | FileCheck %s --check-prefixes=CHECK,SKIPPED
; RUN: FileCheck %s --check-prefix=LOG < %t.log
; RUN: %opt -passes=gpu-price-loops,gpu-legalize -opt-bisect-limit=1 -S %s | FileCheck %s --check-prefix=LEGAL --implicit-check-not=llvm.sin --implicit-check-not=llvm.loop

; LOG: NOT running pass (1) gpu-price-loops on [module]
; LOG: NOT running pass (2) gpu-price-loops on optimized
; LEGAL: define void @optimized(

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @optimized(
; RUNS: label %end, !llvm.loop
; SKIPPED: label %end{{$}}
define void @optimized(ptr %data) {
entry:
  br label %loop
loop:
  %x = load float, ptr %data
  %sine = call float @llvm.sin.f32(float %x)
  store float %sine, ptr %data
  %more = fcmp ogt float %sine, 0.5
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @unoptimized(
; CHECK: label %end{{$}}
define void @unoptimized(ptr %data) noinline optnone {
entry:
  br label %loop
loop:
  %x = load float, ptr %data
  %sine = call float @llvm.sin.f32(float %x)
  store float %sine, ptr %data
  %more = fcmp ogt float %sine, 0.5
  br i1 %more, label %loop, label %end
end:
  ret void
}

declare float @llvm.sin.f32(float)
