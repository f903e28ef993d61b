; A nest with two conditions and two exits, and a second loop whose condition the first computes.

; RUN: %opt -mcpu=sm_90 -passes=nvptx-unswitch-loops -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not=select --implicit-check-not='br i1 %adds' < %t.ll
; RUN: %run-on-host %S/Inputs/values.c < %t.ll

; CHECK: @mix(

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @mix(ptr %out, i32 %rows, i32 %columns, i32 %mode) {
entry:
  %adds = trunc i32 %mode to i1
  %triples = icmp ugt i32 %mode, 1
  br label %outer
outer:
  %row = phi i32 [ 0, %entry ], [ %next.row, %outer.end ]
  %start = phi i32 [ 1, %entry ], [ %x, %outer.end ]
  %is.odd = trunc i32 %row to i1
  br label %inner
inner:
  %column = phi i32 [ 0, %outer ], [ %next.column, %inner.end ]
  %old = phi i32 [ %start, %outer ], [ %x, %inner.end ]
  %triple = mul i32 %old, 3
  %scaled = select i1 %triples, i32 %triple, i32 %old
  br i1 %adds, label %add, label %join
add:
  %sum = add i32 %scaled, %column
  store volatile i32 %sum, ptr %out
  br label %join
join:
  %x = phi i32 [ %sum, %add ], [ %scaled, %inner ]
  %is.large = icmp ugt i32 %x, 1000
  br i1 %is.large, label %second, label %inner.end
inner.end:
  %next.column = add i32 %column, 1
  %more.columns = icmp slt i32 %next.column, %columns
  br i1 %more.columns, label %inner, label %outer.end
outer.end:
  %next.row = add i32 %row, 1
  %more.rows = icmp slt i32 %next.row, %rows
  br i1 %more.rows, label %outer, label %second
second:
  %i = phi i32 [ 0, %join ], [ 0, %outer.end ], [ %next, %second ]
  %before = phi i32 [ %x, %join ], [ %x, %outer.end ], [ %y, %second ]
  %doubled = shl i32 %before, 1
  %flipped = xor i32 %before, %i
  %y = select i1 %is.odd, i32 %doubled, i32 %flipped
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %columns
  br i1 %more, label %second, label %end
end:
  store i32 %y, ptr %out
  ret void
}
