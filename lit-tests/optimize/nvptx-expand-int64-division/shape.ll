; RUN: %opt -mcpu=sm_90 -passes=nvptx-expand-int64-division -pass-remarks=nvptx -S %s 2>%t.remarks -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,FAST < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt -mcpu=sm_80 -passes=nvptx-expand-int64-division -S %s | FileCheck %s --check-prefixes=CHECK,SLOW
; RUN: %opt %amdgpu -passes=nvptx-expand-int64-division -S %s | not grep 'div i32'

; REMARK: computed sdiv i64 in 32 bits
; REMARK: computed udiv i64 through double

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @sign_extended(
; CHECK-NOT: {{div|rem|br}}
; CHECK:     udiv i32
; CHECK-NOT: {{div|rem|br}}
; CHECK:     ret i64
define i64 @sign_extended(i32 %a, i32 %b) {
  %n = sext i32 %a to i64
  %d = sext i32 %b to i64
  %q = sdiv i64 %n, %d
  ret i64 %q
}

; As unsigned numbers, the same operands may be large.
; CHECK-LABEL: @unsigned_of_sign_extended(
; FAST: rcp.approx.ftz.f64
; SLOW: udiv i64
define i64 @unsigned_of_sign_extended(i32 %a, i32 %b) {
  %n = sext i32 %a to i64
  %d = sext i32 %b to i64
  %q = udiv i64 %n, %d
  ret i64 %q
}

; CHECK-LABEL: @one_bit_too_many(
; FAST: rcp.approx.ftz.f64
; SLOW: sdiv i64
define i64 @one_bit_too_many(i33 %a, i32 %b) {
  %n = sext i33 %a to i64
  %d = sext i32 %b to i64
  %q = sdiv i64 %n, %d
  ret i64 %q
}

; One expansion gives both results. It branches on the operands, which may be poison.
; CHECK-LABEL: @both_results(
; FAST:     freeze i64 %n
; FAST:     freeze i64 %d
; FAST:     rcp.approx.ftz.f64
; FAST-NOT: rcp.approx
; FAST:     udiv i32
; FAST:     urem i32
; FAST-NOT: rcp.approx
; SLOW:     udiv i64
; CHECK:    ret i64
define i64 @both_results(i64 %n, i64 %d) {
  %q = udiv i64 %n, %d
  %r = urem i64 %n, %d
  %sum = add i64 %q, %r
  ret i64 %sum
}

; CHECK-LABEL: @never_small(
; FAST-NOT: br
; FAST:     rcp.approx.ftz.f64
define i64 @never_small(i64 %d) {
  %q = udiv i64 -1, %d
  ret i64 %q
}

; CHECK-LABEL: @constant(
; CHECK-NEXT: udiv i64 %n, 7
define i64 @constant(i64 %n) {
  %q = udiv i64 %n, 7
  ret i64 %q
}

; CHECK-LABEL: @small(
; CHECK-NEXT: udiv i64 %n, %d
define i64 @small(i64 %n, i64 %d) optsize {
  %q = udiv i64 %n, %d
  ret i64 %q
}
