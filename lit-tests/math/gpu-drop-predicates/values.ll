; RUN: %opt %nvptx -passes=gpu-drop-predicates -S %s -o %t.ll
; RUN: not grep llvm.vp %t.ll
; RUN: %run-on-host < %t.ll
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | %to-binary gfx90a

; The quotients in the enabled lanes, and in the others the lesser operand.
define <3 x i128> @divide(<3 x i128> %x, <3 x i128> %y, <3 x i1> %mask, i32 %n) {
  %quotient = call <3 x i128> @llvm.vp.sdiv.v3i128(<3 x i128> %x, <3 x i128> %y, <3 x i1> %mask, i32 %n)
  %is_less = icmp slt <3 x i128> %x, %y
  %lesser = call <3 x i128> @llvm.vp.select.v3i128(<3 x i1> %is_less, <3 x i128> %x, <3 x i128> %y, i32 3)
  %r = call <3 x i128> @llvm.vp.merge.v3i128(<3 x i1> %mask, <3 x i128> %quotient, <3 x i128> %lesser, i32 %n)
  ret <3 x i128> %r
}

; The mask disables one division by zero, and the length the other.
define i32 @main() {
  %r = call <3 x i128> @divide(<3 x i128> <i128 -5, i128 -42, i128 9>, <3 x i128> <i128 0, i128 6, i128 0>, <3 x i1> <i1 0, i1 1, i1 1>, i32 2)
  %is_wrong = icmp ne <3 x i128> %r, <i128 -5, i128 -7, i128 0>
  %lanes = bitcast <3 x i1> %is_wrong to i3
  %status = zext i3 %lanes to i32
  ret i32 %status
}

declare <3 x i128> @llvm.vp.sdiv.v3i128(<3 x i128>, <3 x i128>, <3 x i1>, i32)
declare <3 x i128> @llvm.vp.select.v3i128(<3 x i1>, <3 x i128>, <3 x i128>, i32)
declare <3 x i128> @llvm.vp.merge.v3i128(<3 x i1>, <3 x i128>, <3 x i128>, i32)
