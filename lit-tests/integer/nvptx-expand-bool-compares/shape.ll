; RUN: %opt %nvptx -passes=nvptx-expand-bool-compares -S %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-20+ %{KEPT%} %else %{LOGIC%} < %t.ll
; RUN: llc -O0 -mcpu=sm_90 %t.ll -o /dev/null
; RUN: %run-on-host < %t.ll

; CHECK-LABEL: @branch(
; KEPT:        %less = icmp ult i1
; LOGIC:       %less = and i1
; CHECK:       %same = icmp eq i1
define i1 @branch(i1 %a, i1 %b) {
  br label %loop
loop:
  %less = icmp ult i1 %a, %b
  br i1 %less, label %loop, label %end
end:
  %same = icmp eq i1 %a, %b
  ret i1 %same
}

; The lanes hold all four pairs, so each result is a truth table.
define i32 @tables(<4 x i1> %a, <4 x i1> %b) {
  %ult = icmp ult <4 x i1> %a, %b
  %ule = icmp ule <4 x i1> %a, %b
  %ugt = icmp ugt <4 x i1> %a, %b
  %uge = icmp uge <4 x i1> %a, %b
  %slt = icmp slt <4 x i1> %a, %b
  %sle = icmp sle <4 x i1> %a, %b
  %sgt = icmp sgt <4 x i1> %a, %b
  %sge = icmp sge <4 x i1> %a, %b
  %ul = shufflevector <4 x i1> %ult, <4 x i1> %ule, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %ul.bits = bitcast <8 x i1> %ul to i8
  %ug = shufflevector <4 x i1> %ugt, <4 x i1> %uge, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %ug.bits = bitcast <8 x i1> %ug to i8
  %sl = shufflevector <4 x i1> %slt, <4 x i1> %sle, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %sl.bits = bitcast <8 x i1> %sl to i8
  %sg = shufflevector <4 x i1> %sgt, <4 x i1> %sge, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %sg.bits = bitcast <8 x i1> %sg to i8
  %bytes.0 = insertelement <4 x i8> poison, i8 %ul.bits, i32 0
  %bytes.1 = insertelement <4 x i8> %bytes.0, i8 %ug.bits, i32 1
  %bytes.2 = insertelement <4 x i8> %bytes.1, i8 %sl.bits, i32 2
  %bytes.3 = insertelement <4 x i8> %bytes.2, i8 %sg.bits, i32 3
  %all = bitcast <4 x i8> %bytes.3 to i32
  ret i32 %all
}

define i32 @main() {
  %all = call i32 @tables(<4 x i1> <i1 0, i1 0, i1 1, i1 1>, <4 x i1> <i1 0, i1 1, i1 0, i1 1>)
  %is.wrong = icmp ne i32 %all, u0xB2D4D4B2
  %status = zext i1 %is.wrong to i32
  ret i32 %status
}
