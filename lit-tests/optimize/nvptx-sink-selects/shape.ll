; RUN: %opt -passes=nvptx-sink-selects -pass-remarks=nvptx -S %s -o %t.ll 2>%t.remarks
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %run-on-host %S/Inputs/values.c < %t.ll
; RUN: %opt %amdgpu -passes=nvptx-sink-selects -S %s | FileCheck %s --check-prefix=AMDGPU

; REMARK: sank a select past the exit of a loop
; AMDGPU: zext i1 %stays

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @leading_positives(
; CHECK:       %old = phi i32 [ 0, %entry ], [ [[MORE:%.*]], %rest ]
; CHECK:       %stays = icmp
; CHECK-NEXT:  [[MORE]] = add i32 %old, 1
; CHECK-NEXT:  br i1 %stays
; CHECK:       %result = phi i32 [ %old, %loop ], [ [[MORE]], %rest ]
define i32 @leading_positives(ptr %data, i32 %n) {
entry:
  br label %loop
loop:
  %old = phi i32 [ 0, %entry ], [ %count, %rest ]
  %address = getelementptr i32, ptr %data, i32 %old
  %x = load i32, ptr %address
  %stays = icmp sgt i32 %x, 0
  %step = zext i1 %stays to i32
  %count = add i32 %old, %step
  br i1 %stays, label %rest, label %exit
rest:
  %more = icmp slt i32 %count, %n
  br i1 %more, label %loop, label %exit
exit:
  %result = phi i32 [ %count, %loop ], [ %count, %rest ]
  ret i32 %result
}

; CHECK-LABEL: @sum_until_zero(
; CHECK-NOT:   select
; CHECK-NOT:   sext
; CHECK:       %result = xor i32 %sum,
define i32 @sum_until_zero(ptr %data) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %kept, %loop ]
  %address = getelementptr i32, ptr %data, i32 %i
  %x = load i32, ptr %address
  %leaves = icmp eq i32 %x, 0
  %total = add i32 %sum, %x
  %kept = select i1 %leaves, i32 %sum, i32 %total
  %after = add i32 %i, 1
  %back = sext i1 %leaves to i32
  %next = add i32 %back, %after
  br i1 %leaves, label %exit, label %loop
exit:
  %result = xor i32 %kept, %next
  ret i32 %result
}

; CHECK-LABEL: @used_on_both_sides(
; CHECK:       %chosen = select
define i32 @used_on_both_sides(ptr %data, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %rest ]
  %stays = icmp slt i32 %i, %n
  %chosen = select i1 %stays, i32 %i, i32 7
  br i1 %stays, label %rest, label %exit
rest:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 5
  br i1 %more, label %loop, label %exit
exit:
  ret i32 %chosen
}
