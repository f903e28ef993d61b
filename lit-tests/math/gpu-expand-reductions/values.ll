; RUN: %opt -passes=gpu-expand-reductions -S %s | %run-on-host | FileCheck %s

; CHECK:      -2 7
; CHECK-NEXT: -0 0
; CHECK-NEXT: {{-?}}nan {{-?}}nan

target triple = "nvptx64-nvidia-cuda"

@format = constant [7 x i8] c"%g %g\0A\00"

define void @show(<3 x double> %v) {
  %least = call double @llvm.vector.reduce.fminimum.v3f64(<3 x double> %v)
  %greatest = call double @llvm.vector.reduce.fmaximum.v3f64(<3 x double> %v)
  call i32 (ptr, ...) @printf(ptr @format, double %least, double %greatest)
  ret void
}

define i32 @main() {
  call void @show(<3 x double> <double 7.0, double 1.0, double -2.0>)
  call void @show(<3 x double> <double 0.0, double -0.0, double 0.0>)
  call void @show(<3 x double> <double 1.0, double 0x7FF8000000000000, double 2.0>)
  ret i32 0
}

declare double @llvm.vector.reduce.fminimum.v3f64(<3 x double>)
declare double @llvm.vector.reduce.fmaximum.v3f64(<3 x double>)
declare i32 @printf(ptr, ...)
