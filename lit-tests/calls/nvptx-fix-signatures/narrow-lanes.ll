; Vectors of narrow lanes can be passed and returned, and are declared as stock LLVM declares them.
; RUN: %opt -passes=nvptx-fix-signatures -S %s > %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX
; RUN: %run-on-host %S/Inputs/narrow-lanes.c < %t.ll | FileCheck %s

; CHECK: 1000 checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

; PTX: .align 2 .b8 func_retval0[2]) swap_pair(
; PTX-NEXT: .align 2 .b8 swap_pair_param_0[2]
define <2 x i8> @swap_pair(<2 x i8> %x) {
  %r = shufflevector <2 x i8> %x, <2 x i8> poison, <2 x i32> <i32 1, i32 0>
  ret <2 x i8> %r
}

; PTX: .align 16 .b8 func_retval0[16]) as_halves(
; PTX-NEXT: .align 16 .b8 as_halves_param_0[16]
define <6 x half> @as_halves(<12 x i8> %x) {
  %r = bitcast <12 x i8> %x to <6 x half>
  ret <6 x half> %r
}

; Swaps the first 2 bytes, and copies the 12 after them.
define void @copy(ptr %from, ptr %to) {
  %pair = load <2 x i8>, ptr %from, align 1
  %swapped = call <2 x i8> @swap_pair(<2 x i8> %pair)
  store <2 x i8> %swapped, ptr %to, align 1
  %from.rest = getelementptr i8, ptr %from, i32 2
  %to.rest = getelementptr i8, ptr %to, i32 2
  %bytes = load <12 x i8>, ptr %from.rest, align 1
  %halves = call <6 x half> @as_halves(<12 x i8> %bytes)
  store <6 x half> %halves, ptr %to.rest, align 1
  ret void
}
