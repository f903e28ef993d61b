; DEFINE: %{fix} = %opt -passes=amdgpu-fix-leading-zeros -S %s
; RUN: %{fix} %amdgpu -mcpu=gfx90a | FileCheck %s --check-prefixes=CHECK,%if llvm-19+ %{KEPT%} %else %{FIXED%}
; RUN: %{fix} %nvptx | FileCheck %s --check-prefixes=CHECK,KEPT

; FIXED:      [[TOP:%.*]] = shl i32 {{.*}}, 24
; FIXED-NEXT: [[WORD:%.*]] = or i32 [[TOP]], 8388608
; FIXED-NEXT: [[COUNT:%.*]] = call i32 @llvm.ctlz.i32(i32 [[WORD]], i1 true)
; FIXED-NEXT: %byte = trunc i32 [[COUNT]] to i8
; KEPT:       %byte = call i8 @llvm.ctlz.i8(
; CHECK-NEXT: %not_zero = call i8 @llvm.ctlz.i8(
; CHECK-NEXT: %short = call i16 @llvm.ctlz.i16(
define void @counts(i8 %x, i16 %y) {
  %byte = call i8 @llvm.ctlz.i8(i8 %x, i1 false)
  %not_zero = call i8 @llvm.ctlz.i8(i8 %x, i1 true)
  %short = call i16 @llvm.ctlz.i16(i16 %y, i1 false)
  ret void
}

declare i8 @llvm.ctlz.i8(i8, i1)
declare i16 @llvm.ctlz.i16(i16, i1)
