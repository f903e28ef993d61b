; With `exact`, the back ends call a missing helper for a division that they would otherwise turn
; into a shift.
; RUN: %opt %nvptx -passes=gpu-expand-wide-int -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary sm_90 -O0 < %t.ll
; RUN: %opt %amdgpu -passes=gpu-expand-wide-int %s | %to-binary gfx90a -O0

; CHECK: %a = sdiv i128 %x, 16
; CHECK: %b = sdiv i256 %wide, -16
; CHECK: %c = sdiv exact i64 %narrow, 16
define i64 @differences(i128 %x) {
  %a = sdiv exact i128 %x, 16
  %wide = sext i128 %a to i256
  %b = sdiv exact i256 %wide, -16
  %narrow = trunc i256 %b to i64
  %c = sdiv exact i64 %narrow, 16
  ret i64 %c
}
