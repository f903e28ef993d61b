; RUN: %opt %nvptx -passes=gpu-fix-call-types -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=IR < %t.ll
; RUN: %run-on-host < %t.ll | FileCheck %s

@format = private constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)

define void @print(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

define { i32, i16, i16 } @swap(double %x, [2 x i16] %pair) {
  %bits = bitcast double %x to i64
  %high = lshr i64 %bits, 32
  %word = trunc i64 %high to i32
  %first = extractvalue [2 x i16] %pair, 0
  %second = extractvalue [2 x i16] %pair, 1
  %a = insertvalue { i32, i16, i16 } poison, i32 %word, 0
  %b = insertvalue { i32, i16, i16 } %a, i16 %second, 1
  %c = insertvalue { i32, i16, i16 } %b, i16 %first, 2
  ret { i32, i16, i16 } %c
}

; IR-LABEL: @main(
; IR:       call { i32, i16, i16 } @swap(double
; IR:       call void @print(i64 4607182418800017408)
define i32 @main() {
  ; CHECK: 5678123440091eb8
  %r = call i64 @swap(i64 u0x40091EB851EB851F, i32 u0x12345678)
  call void @print(i64 %r)
  ; CHECK-NEXT: 3ff0000000000000
  call void @print(double 1.0)
  ; CHECK-NEXT: 200000001
  call void (<2 x i32>, ...) @print(<2 x i32> <i32 1, i32 2>)
  ret i32 0
}
