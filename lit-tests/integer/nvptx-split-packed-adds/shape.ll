; DEFINE: %{split} = %opt -passes=nvptx-split-packed-adds -S %s
; RUN: %{split} %nvptx -mcpu=sm_90 | FileCheck %s
; RUN: %{split} %nvptx -mcpu=sm_90 | %opt -passes=nvptx-fix-signatures \
; RUN:   | llc -mcpu=sm_90 -mattr=+ptx80 | FileCheck %s --check-prefix=PTX --implicit-check-not=.s16x2
; RUN: %{split} %nvptx -mcpu=sm_80 | not grep 'add i16'
; RUN: %{split} %amdgpu | not grep 'add i16'

; CHECK-LABEL: @one_lane_stored(
; CHECK: add i16 {{.*}}, 1234
; CHECK: add i16 {{.*}}, 77
define void @one_lane_stored(<2 x i16> %x, i1 %which, ptr %out) {
  %sum = add <2 x i16> %x, <i16 1234, i16 77>
  br i1 %which, label %use, label %done
use:
  %low = extractelement <2 x i16> %sum, i32 0
  store i16 %low, ptr %out
  br label %done
done:
  ret void
}

; `ptxas` may unroll the loop.
; CHECK-LABEL: @counter(
; CHECK-NOT: add <2 x i8>
define <2 x i8> @counter(<2 x i8> %x, ptr %flag) {
entry:
  br label %loop
loop:
  %count = phi <2 x i8> [ <i8 0, i8 1>, %entry ], [ %next, %loop ]
  %next = add <2 x i8> %count, <i8 2, i8 2>
  %sum = add <2 x i8> %x, %count
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %done
done:
  ret <2 x i8> %sum
}

; CHECK-LABEL: @intrinsics(
; CHECK-COUNT-2: call i8 @llvm.uadd.sat.i8(
; CHECK-COUNT-2: call { i8, i1 } @llvm.sadd.with.overflow.i8(
define { <2 x i8>, <2 x i1> } @intrinsics(<2 x i8> %x) {
  %y = call <2 x i8> @llvm.uadd.sat.v2i8(<2 x i8> %x, <2 x i8> <i8 3, i8 4>)
  %r = call { <2 x i8>, <2 x i1> } @llvm.sadd.with.overflow.v2i8(<2 x i8> %y, <2 x i8> <i8 5, i8 6>)
  ret { <2 x i8>, <2 x i1> } %r
}

; LLVM 18 would emit `sub.s16x2`.
; CHECK-LABEL: @difference(
define <2 x i16> @difference(<2 x i16> %x, <2 x i16> %y) {
  %r = sub <2 x i16> %x, %y
  ret <2 x i16> %r
}

; CHECK-LABEL: @untouched(
; CHECK: %whole = add <2 x i16>
; CHECK: %of_data = add <2 x i16>
; PTX-LABEL: untouched(
; PTX-COUNT-2: add.s16x2
define <2 x i16> @untouched(<2 x i16> %x, ptr %at) {
  %y = load <2 x i16>, ptr %at
  %whole = add <2 x i16> %x, <i16 1, i16 2>
  store <2 x i16> %whole, ptr %at
  %doubled = shl <2 x i16> %y, <i16 2, i16 2>
  %of_data = add <2 x i16> %x, %doubled
  ret <2 x i16> %of_data
}

declare <2 x i8> @llvm.uadd.sat.v2i8(<2 x i8>, <2 x i8>)
declare { <2 x i8>, <2 x i1> } @llvm.sadd.with.overflow.v2i8(<2 x i8>, <2 x i8>)
