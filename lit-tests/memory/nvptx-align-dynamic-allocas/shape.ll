; REQUIRES: llvm-19+
; RUN: %opt %nvptx -passes=nvptx-align-dynamic-allocas -S %s > %t.ll
; RUN: FileCheck %s -DALIGNMENT=%if llvm-21+ %{4%} %else %{16%} < %t.ll
; RUN: llc -mcpu=sm_90 -mattr=+ptx80 %t.ll -o - | FileCheck %s --check-prefix=PTX

; CHECK:      %fixed = alloca i32, i32 8, align 4
; CHECK-NEXT: %sized = alloca i32, i32 %n, align [[ALIGNMENT]]
; PTX: alloca.u64 {{.*}}, {{8|16}};
define void @f(ptr %out, i32 %n) {
  %fixed = alloca i32, i32 8
  %sized = alloca i32, i32 %n
  store volatile ptr %fixed, ptr %out
  store volatile ptr %sized, ptr %out
  ret void
}
