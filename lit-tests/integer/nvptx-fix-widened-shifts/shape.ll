; RUN: %opt %nvptx -passes=nvptx-fix-widened-shifts -S %s -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-22+ %{FIXED%} %else %{KEPT%} < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX --implicit-check-not='mul.wide.s{{.*}}, -'
; RUN: %opt %amdgpu -passes=nvptx-fix-widened-shifts -S %s | FileCheck %s --check-prefixes=CHECK,KEPT

; FIXED: %word = shl i32 %x, 31
; KEPT:  %word = shl nsw i32 %x, 31
; PTX-LABEL: word(
; PTX: shl.b32 {{.*}}, 31;
define i64 @word(i32 %x) {
  %word = shl nsw i32 %x, 31
  %r = sext i32 %word to i64
  ret i64 %r
}

; FIXED: %short = shl i16 %x, 15
; PTX-LABEL: short(
; PTX: shl.b16 {{.*}}, 15;
define i32 @short(i16 %x) {
  %short = shl nsw i16 %x, 15
  %r = sext i16 %short to i32
  ret i32 %r
}

; FIXED: %index = shl i32 %x, 31
define ptr @index(ptr %base, i32 %x) {
  %index = shl nsw i32 %x, 31
  %r = getelementptr i8, ptr %base, i32 %index
  ret ptr %r
}

; FIXED: %lanes = shl <2 x i32> %x, <i32 3, i32 31>
define <2 x i64> @lanes(<2 x i32> %x) {
  %lanes = shl nsw <2 x i32> %x, <i32 3, i32 31>
  %r = sext <2 x i32> %lanes to <2 x i64>
  ret <2 x i64> %r
}

; FIXED: %late = shl nuw i32 %x, %amount
define i64 @constant_only_in_llc(i32 %x, ptr %slot) {
  store i32 31, ptr %slot
  %amount = load i32, ptr %slot
  %late = shl nuw nsw i32 %x, %amount
  %r = sext i32 %late to i64
  ret i64 %r
}

; CHECK-LABEL: @untouched(
; CHECK-COUNT-3: shl nsw
define void @untouched(i32 %x, i64 %y, <2 x i16> %z) {
  %a = shl nsw i32 %x, 30
  %b = shl nsw i64 %y, 63
  %c = shl nsw <2 x i16> %z, <i16 14, i16 1>
  ret void
}
