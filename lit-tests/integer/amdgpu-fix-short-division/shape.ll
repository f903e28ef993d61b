; RUN: %opt %amdgpu -passes=amdgpu-fix-short-division -S %s | FileCheck %s
; RUN: %opt %nvptx -passes=amdgpu-fix-short-division -S %s | not grep xor

; CHECK-LABEL: @sign_extended(
; CHECK:      [[HIDDEN:%.*]] = xor i32 %n, %
; CHECK-NEXT: udiv i32 [[HIDDEN]], %d
define i32 @sign_extended(i16 %x, i16 %y) {
  %n = sext i16 %x to i32
  %d = sext i16 %y to i32
  %q = udiv i32 %n, %d
  ret i32 %q
}

; CHECK-LABEL: @vector(
; CHECK-COUNT-2: xor i64
define <2 x i64> @vector(<2 x i32> %x, <2 x i32> %y) {
  %n = sext <2 x i32> %x to <2 x i64>
  %d = zext <2 x i32> %y to <2 x i64>
  %r = urem <2 x i64> %n, %d
  ret <2 x i64> %r
}

; CHECK-LABEL: @untouched(
; CHECK-NOT: xor
; CHECK:     ret i32
define i32 @untouched(i16 %x, i16 %y, i32 %full) {
  %n = zext i16 %x to i32
  %d = zext i16 %y to i32
  %q = udiv i32 %n, %d
  %signed = sext i16 %y to i32
  %r = urem i32 %full, %signed
  %sum = add i32 %q, %r
  ret i32 %sum
}
