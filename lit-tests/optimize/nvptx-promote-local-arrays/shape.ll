; RUN: %opt %nvptx -passes=nvptx-promote-local-arrays -pass-remarks=nvptx-promote-local-arrays -S %s \
; RUN:   2>%t | FileCheck %s
; RUN: FileCheck %s --check-prefix=REMARK < %t

; REMARK: kept %pair in registers

; CHECK-LABEL: @scattered(
; CHECK-NOT:  alloca
; CHECK:      [[FIRST:%.+]] = select i1 %{{.+}}, float %y, float %x
; CHECK-NEXT: ret float [[FIRST]]
define float @scattered(float %x, float %y, i32 %i) {
  %pair = alloca [2 x float]
  store float %x, ptr %pair
  %p = getelementptr float, ptr %pair, i32 %i
  store float %y, ptr %p
  %r = load float, ptr %pair
  ret float %r
}

; A kernel's parameter is the same in all threads.
; CHECK-LABEL: @uniform(
; CHECK-NEXT: %pair = alloca
define ptx_kernel void @uniform(i32 %i) {
  %pair = alloca [2 x i32]
  %p = getelementptr i32, ptr %pair, i32 %i
  store i32 0, ptr %p
  ret void
}

; CHECK-LABEL: @mostly_read(
; CHECK: %table = alloca
define void @mostly_read(i32 %i) {
entry:
  %table = alloca [4 x i32]
  %p = getelementptr i32, ptr %table, i32 %i
  store i32 0, ptr %p
  br label %loop
loop:
  %j = phi i32 [ 0, %entry ], [ %next, %loop ]
  %q = getelementptr i32, ptr %table, i32 %j
  %next = load i32, ptr %q
  br label %loop
}

; CHECK-LABEL: @left_alone(
; CHECK-NEXT: %large = alloca
; CHECK-NEXT: %passed = alloca
; CHECK-NEXT: %stored = alloca
; CHECK-NEXT: %volatile = alloca
; CHECK-NEXT: %straddled = alloca
; CHECK-NOT:  select
define void @left_alone(i32 %i, ptr %out) {
  %large = alloca [9 x i32]
  %passed = alloca [2 x i32]
  %stored = alloca [2 x i32]
  %volatile = alloca [2 x i32]
  %straddled = alloca [2 x i32]
  %a = getelementptr i32, ptr %large, i32 %i
  store i32 0, ptr %a
  %b = getelementptr i32, ptr %passed, i32 %i
  store i32 0, ptr %b
  call void @use(ptr %passed)
  %c = getelementptr i32, ptr %stored, i32 %i
  store i32 0, ptr %c
  store ptr %stored, ptr %out
  %d = getelementptr i32, ptr %volatile, i32 %i
  store volatile i32 0, ptr %d
  %e = getelementptr i8, ptr %straddled, i32 %i
  store i32 0, ptr %e, align 1
  ret void
}

; CHECK-LABEL: @for_size(
; CHECK-NEXT: alloca
define void @for_size(i32 %i) optsize {
  %pair = alloca [2 x i32]
  %p = getelementptr i32, ptr %pair, i32 %i
  store i32 0, ptr %p
  ret void
}

declare void @use(ptr)

!nvvm.annotations = !{!0}
!0 = !{ptr @uniform, !"kernel", i32 1}
