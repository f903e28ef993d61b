; Older versions of NVPTX emit instructions for these that the processor lacks.

; RUN: %opt %nvptx -mcpu=sm_75 -passes=gpu-legalize %s | %to-binary sm_75
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | %to-binary sm_80

define double @to_double(bfloat %x) {
  %whole = call bfloat @llvm.roundeven.bf16(bfloat %x)
  %r = fpext bfloat %whole to double
  ret double %r
}

define i32 @saturated(bfloat %x) {
  %r = call i32 @llvm.fptosi.sat.i32.bf16(bfloat %x)
  ret i32 %r
}

define float @flushing(bfloat %x) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %quotient = fdiv bfloat 1.0, %x
  %r = fpext bfloat %quotient to float
  ret float %r
}

declare bfloat @llvm.roundeven.bf16(bfloat)
declare i32 @llvm.fptosi.sat.i32.bf16(bfloat)
