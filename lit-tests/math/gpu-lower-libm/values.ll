; C's functions with integer operands or several results.
; RUN: %opt -passes='gpu-lower-libm<portable>' -S %s | %run-on-host %S/Inputs/values.c | FileCheck %s

; CHECK: {{[1-9][0-9]+}} checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

define double @our_jn(i32 %a, double %b) {
  %r = call double @jn(i32 %a, double %b)
  ret double %r
}

define double @our_yn(i32 %a, double %b) {
  %r = call double @yn(i32 %a, double %b)
  ret double %r
}

define double @our_nextafter(double %a, double %b) {
  %r = call double @nextafter(double %a, double %b)
  ret double %r
}

define float @our_nexttowardf(float %a, double %b) {
  %r = call float @nexttowardf(float %a, double %b)
  ret float %r
}

define double @our_fdim(double %a, double %b) {
  %r = call double @fdim(double %a, double %b)
  ret double %r
}

define double @our_scalbln(double %a, i64 %b) {
  %r = call double @scalbln(double %a, i64 %b)
  ret double %r
}

define double @our_modf(double %a, ptr %b) {
  %r = call double @modf(double %a, ptr %b)
  ret double %r
}

define double @our_lgamma_r(double %a, ptr %b) {
  %r = call double @lgamma_r(double %a, ptr %b)
  ret double %r
}

define double @our_remquo(double %a, double %b, ptr %c) {
  %r = call double @remquo(double %a, double %b, ptr %c)
  ret double %r
}

define i32 @our_ilogb(double %a) {
  %r = call i32 @ilogb(double %a)
  ret i32 %r
}

define double @our_nan(ptr %a) {
  %r = call double @nan(ptr %a)
  ret double %r
}

define i32 @our_nextafterf16(i32 %a, i32 %b) {
  %a.bits = trunc i32 %a to i16
  %b.bits = trunc i32 %b to i16
  %x = bitcast i16 %a.bits to half
  %y = bitcast i16 %b.bits to half
  %next = call half @nextafterf16(half %x, half %y)
  %bits = bitcast half %next to i16
  %r = zext i16 %bits to i32
  ret i32 %r
}

declare double @jn(i32, double)
declare double @yn(i32, double)
declare double @nextafter(double, double)
declare float @nexttowardf(float, double)
declare double @fdim(double, double)
declare double @scalbln(double, i64)
declare double @modf(double, ptr)
declare double @lgamma_r(double, ptr)
declare double @remquo(double, double, ptr)
declare i32 @ilogb(double)
declare double @nan(ptr)
declare half @nextafterf16(half, half)
