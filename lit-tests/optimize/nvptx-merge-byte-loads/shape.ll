; RUN: %opt %nvptx -passes=nvptx-merge-byte-loads -pass-remarks=nvptx-merge-byte-loads -S %s 2>%t \
; RUN:   | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; REMARK: merged the loads of 16 unaligned bytes

; CHECK-LABEL: @indexed(
; CHECK-COUNT-4: load i8
; CHECK-COUNT-3: load i32, {{.*}} align 4
; CHECK-NOT:     load
define i64 @indexed(ptr %p, i32 %i) {
  %even = shl i32 %i, 1
  %odd = or disjoint i32 %even, 1
  %first = zext i32 %even to i64
  %second = zext i32 %odd to i64
  %a = getelementptr inbounds i64, ptr %p, i64 %first
  %b = getelementptr inbounds i64, ptr %p, i64 %second
  %x = load i64, ptr %a, align 1
  %y = load i64, ptr %b, align 1
  %r = xor i64 %x, %y
  ret i64 %r
}

; CHECK-LABEL: @left_alone(
; CHECK-NOT: ptrtoint
define void @left_alone(ptr %p, ptr %other, ptr byval(i128) align 1 %parameter) {
  %next = getelementptr i8, ptr %p, i64 8
  %apart = getelementptr i8, ptr %p, i64 9
  %before.gap = load i64, ptr %p, align 1
  %after.gap = load i64, ptr %apart, align 1
  fence seq_cst
  %before.store = load i64, ptr %p, align 1
  store i8 0, ptr %other
  %after.store = load i64, ptr %next, align 1
  fence seq_cst
  %before.call = load i64, ptr %p, align 1
  call void @may_not_return()
  %after.call = load i64, ptr %next, align 1
  fence seq_cst
  %aligned = load i128, ptr %p, align 4
  %volatile = load volatile i128, ptr %p, align 1
  %by.value = load i128, ptr %parameter, align 1
  ret void
}

; CHECK-LABEL: @for_size(
; CHECK-NEXT: load i128
define i128 @for_size(ptr %p) optsize {
  %r = load i128, ptr %p, align 1
  ret i128 %r
}

declare void @may_not_return() nounwind memory(none)
