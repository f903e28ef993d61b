; The host loads each variable by its old type, and finds the constant that it was given.
; RUN: %opt -passes=nvptx-fix-globals -S %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %run-on-host < %t.ll

; CHECK: @record = global <{
; CHECK: @pointers = global [4 x ptr]

target triple = "nvptx64-nvidia-cuda"

%inner = type { i8, i65, <3 x float>, <4 x i2> }
%outer = type { i24, [2 x %inner], ptr, fp128 }

@record = global %outer {
  i24 -70000,
  [2 x %inner] [
    %inner zeroinitializer,
    %inner { i8 7, i65 -5, <3 x float> <float 1.0, float undef, float 3.0>, <4 x i2> <i2 1, i2 2, i2 3, i2 0> }
  ],
  ptr @record,
  fp128 0xL00000000000000013FFF000000000000
}
@pointers = global <3 x ptr> <ptr null, ptr null, ptr @record>

define i32 @main() {
  %first = load i24, ptr @record
  %ok.0 = icmp eq i24 %first, -70000
  %wide = load i65, ptr getelementptr (%outer, ptr @record, i32 0, i32 1, i32 1, i32 1)
  %ok.1 = icmp eq i65 %wide, -5
  %floats = load <3 x float>, ptr getelementptr (%outer, ptr @record, i32 0, i32 1, i32 1, i32 2)
  %last = extractelement <3 x float> %floats, i32 2
  %ok.2 = fcmp oeq float %last, 3.0
  %pairs = load i8, ptr getelementptr (%outer, ptr @record, i32 0, i32 1, i32 1, i32 3)
  %ok.3 = icmp eq i8 %pairs, u0x39
  %self = load ptr, ptr getelementptr (%outer, ptr @record, i32 0, i32 2)
  %ok.4 = icmp eq ptr %self, @record
  %quad = load i128, ptr getelementptr (%outer, ptr @record, i32 0, i32 3)
  %ok.5 = icmp eq i128 %quad, u0x3FFF0000000000000000000000000001
  %third = load ptr, ptr getelementptr (ptr, ptr @pointers, i32 2)
  %ok.6 = icmp eq ptr %third, @record
  %all.1 = and i1 %ok.0, %ok.1
  %all.2 = and i1 %all.1, %ok.2
  %all.3 = and i1 %all.2, %ok.3
  %all.4 = and i1 %all.3, %ok.4
  %all.5 = and i1 %all.4, %ok.5
  %all.6 = and i1 %all.5, %ok.6
  %status = select i1 %all.6, i32 0, i32 1
  ret i32 %status
}
