; Each way in which front ends pass a complex number, with (1 + 2i)(3 + 4i) = -5 + 10i.
; RUN: %opt -passes=gpu-supply-runtime -S %s | sed -E 's/@(c|__mul|__div)/@our_\1/g' | %run-on-host | FileCheck %s

; CHECK:      -5 10
; CHECK-NEXT: 1 2
; CHECK-NEXT: -5 10
; CHECK-NEXT: 1 -2
; CHECK-NEXT: 1 -2

target triple = "nvptx64-nvidia-cuda"

@format = constant [7 x i8] c"%g %g\0A\00"
@pair = constant {double, double} {double 1.0, double 2.0}

define void @show(<2 x float> %z) {
  %wide = fpext <2 x float> %z to <2 x double>
  %re = extractelement <2 x double> %wide, i32 0
  %im = extractelement <2 x double> %wide, i32 1
  call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @format, double %re, double %im)
  ret void
}

define i32 @main() {
  %slot = alloca <2 x double>
  %words = call [2 x i32] @__mulsc3(float 1.0, float 2.0, float 3.0, float 4.0)
  store [2 x i32] %words, ptr %slot
  %product = load <2 x float>, ptr %slot
  call void @show(<2 x float> %product)

  %quotient = call <2 x float> @__divsc3([2 x i32] %words, {float, float} {float 3.0, float 4.0})
  call void @show(<2 x float> %quotient)

  %packed = call i32 @__mulhc3(half 1.0, half 2.0, half 3.0, half 4.0)
  %halves = bitcast i32 %packed to <2 x half>
  %widened = fpext <2 x half> %halves to <2 x float>
  call void @show(<2 x float> %widened)

  %bits = bitcast <2 x float> %quotient to i64
  %mirrored = call <2 x float> @conjf(i64 %bits)
  call void @show(<2 x float> %mirrored)

  call void @conj(ptr sret({double, double}) %slot, ptr byval({double, double}) @pair)
  %stored = load <2 x double>, ptr %slot
  %narrowed = fptrunc <2 x double> %stored to <2 x float>
  call void @show(<2 x float> %narrowed)
  ret i32 0
}

declare [2 x i32] @__mulsc3(float, float, float, float)
declare <2 x float> @__divsc3([2 x i32], {float, float})
declare i32 @__mulhc3(half, half, half, half)
declare <2 x float> @conjf(i64)
declare void @conj(ptr sret({double, double}), ptr byval({double, double}))
declare i32 @dprintf(i32, ptr, ...)
