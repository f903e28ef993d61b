; RUN: %opt %nvptx -passes=gpu-fix-bool-conversions -S %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,NVPTX,%if llvm-20+ %{RIGHT%} %else %{WRONG%} < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: %run-on-host %S/Inputs/values.c < %t.ll | FileCheck %s --check-prefix=VALUES
; RUN: %opt %amdgpu -passes=gpu-fix-bool-conversions -S %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,RIGHT < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null

; VALUES: {{[1-9][0-9]+}} checked, 0 wrong

; CHECK-LABEL: @to_unsigned(
; CHECK-NEXT:  %r = fcmp oge float %x, 1.0
define zeroext i1 @to_unsigned(float %x) {
  %r = fptoui float %x to i1
  ret i1 %r
}

; CHECK-LABEL: @to_signed(
; CHECK-NEXT:  %r = fcmp ole double %x, -1.0
define zeroext i1 @to_signed(double %x) {
  %r = fptosi double %x to i1
  ret i1 %r
}

; CHECK-LABEL: @saturated(
; CHECK:       %lanes = fcmp oge <2 x float>
define zeroext i1 @saturated(float %x) {
  %pair = insertelement <2 x float> zeroinitializer, float %x, i32 1
  %lanes = call <2 x i1> @llvm.fptoui.sat.v2i1.v2f32(<2 x float> %pair)
  %r = extractelement <2 x i1> %lanes, i32 1
  ret i1 %r
}

; CHECK-LABEL: @bfloat_bits(
; NVPTX-NEXT:  %r = select i1 %b, bfloat 0xRBF80, bfloat 0xR0000
define i16 @bfloat_bits(i1 zeroext %b) {
  %r = sitofp i1 %b to bfloat
  %bits = bitcast bfloat %r to i16
  ret i16 %bits
}

; CHECK-LABEL: @from_signed(
; RIGHT-NEXT:  sitofp i1
; WRONG-NEXT:  select i1
define float @from_signed(i1 zeroext %b) {
  %r = sitofp i1 %b to float
  ret float %r
}

; CHECK-LABEL: @constrained(
; CHECK-NEXT:  %r = fcmp oge float %x, 1.0
define i1 @constrained(float %x) strictfp {
  %r = call i1 @llvm.experimental.constrained.fptoui.i1.f32(float %x, metadata !"fpexcept.ignore") strictfp
  ret i1 %r
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT:  uitofp i1
; CHECK-NEXT:  fptoui float %x to i2
define i2 @untouched(i1 %b) {
  %x = uitofp i1 %b to float
  %r = fptoui float %x to i2
  ret i2 %r
}

declare <2 x i1> @llvm.fptoui.sat.v2i1.v2f32(<2 x float>)
declare i1 @llvm.experimental.constrained.fptoui.i1.f32(float, metadata)
