; REQUIRES: llvm-19+
; UNSUPPORTED: llvm-22+
; RUN: %opt %nvptx -passes=gpu-drop-predicates -S %s | FileCheck %s

; CHECK:      [[FIRST:%.+]] = insertelement <2 x i8> poison, i8 %x, i32 0
; CHECK-NEXT: %r = insertelement <2 x i8> [[FIRST]], i8 %x, i32 1
define <2 x i8> @splat(i8 %x, <2 x i1> %mask, i32 %n) {
  %r = call <2 x i8> @llvm.experimental.vp.splat.v2i8(i8 %x, <2 x i1> %mask, i32 %n)
  ret <2 x i8> %r
}
