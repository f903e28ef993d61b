; The driver passes each argument as the bytes that it has in memory.
; RUN: %opt -passes=nvptx-fix-signatures -S %s | %run-on-host %S/Inputs/launch.c | FileCheck %s

; CHECK: 6000 checked, 0 wrong

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @unpack(ptr %out, i4 %a, {} %empty, i24 %b, <8 x i1> %c, i65 %d) {
  %a.wide = sext i4 %a to i64
  store i64 %a.wide, ptr %out
  %b.wide = zext i24 %b to i64
  %out.1 = getelementptr i64, ptr %out, i32 1
  store i64 %b.wide, ptr %out.1
  %lane = extractelement <8 x i1> %c, i32 5
  %c.wide = zext i1 %lane to i64
  %out.2 = getelementptr i64, ptr %out, i32 2
  store i64 %c.wide, ptr %out.2
  %shifted = lshr i65 %d, 1
  %d.high = trunc i65 %shifted to i64
  %out.3 = getelementptr i64, ptr %out, i32 3
  store i64 %d.high, ptr %out.3
  ret void
}

define { i200, [2 x <2 x i24>] } @swap({ [2 x <2 x i24>], i200 } %pair) {
  %lanes = extractvalue { [2 x <2 x i24>], i200 } %pair, 0
  %wide = extractvalue { [2 x <2 x i24>], i200 } %pair, 1
  %half = insertvalue { i200, [2 x <2 x i24>] } poison, i200 %wide, 0
  %whole = insertvalue { i200, [2 x <2 x i24>] } %half, [2 x <2 x i24>] %lanes, 1
  ret { i200, [2 x <2 x i24>] } %whole
}

; Passes %x to a function and back, in bits 100 to 163 of an i200, and in one lane.
define i64 @round_trip(i64 %x, ptr %lane.out) {
  %wide = zext i64 %x to i200
  %high = shl i200 %wide, 100
  %narrow = trunc i64 %x to i24
  %lanes = insertelement <2 x i24> poison, i24 %narrow, i32 1
  %half = insertvalue { [2 x <2 x i24>], i200 } poison, <2 x i24> %lanes, 0, 1
  %pair = insertvalue { [2 x <2 x i24>], i200 } %half, i200 %high, 1
  %back = call { i200, [2 x <2 x i24>] } @swap({ [2 x <2 x i24>], i200 } %pair)
  %lanes.back = extractvalue { i200, [2 x <2 x i24>] } %back, 1, 1
  %lane = extractelement <2 x i24> %lanes.back, i32 1
  %lane.wide = zext i24 %lane to i64
  store i64 %lane.wide, ptr %lane.out
  %high.back = extractvalue { i200, [2 x <2 x i24>] } %back, 0
  %low = lshr i200 %high.back, 100
  %r = trunc i200 %low to i64
  ret i64 %r
}
