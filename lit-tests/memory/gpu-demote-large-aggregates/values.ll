; RUN: %opt %nvptx -passes=gpu-demote-large-aggregates -S %s -o %t.ll
; RUN: not grep -E 'insertvalue|extractvalue|(load|store|phi) %%Record' %t.ll
; RUN: %run-on-host < %t.ll | FileCheck %s

%Record = type { i8, i32, [2000 x i32] }

@format = private constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)

; The second field, and both ends of the array.
define void @print(ptr %p) {
  %v = load %Record, ptr %p
  %tag = extractvalue %Record %v, 1
  %array = extractvalue %Record %v, 2
  %first = extractvalue [2000 x i32] %array, 0
  %last = extractvalue [2000 x i32] %array, 1999
  call i32 (ptr, ...) @printf(ptr @format, i32 %tag, i32 %first, i32 %last)
  ret void
}

define void @fill(ptr %p, i32 %first, i32 %last) {
  %ends = insertvalue [2000 x i32] zeroinitializer, i32 %first, 0
  %array = insertvalue [2000 x i32] %ends, i32 %last, 1999
  %v = insertvalue %Record { i8 1, i32 9, [2000 x i32] undef }, [2000 x i32] %array, 2
  store %Record %v, ptr %p
  ret void
}

; Each phi takes the other's value, and one is changed on the way.
define void @rotate(ptr %p, ptr %q, i32 %count) {
entry:
  %from_p = load %Record, ptr %p
  %from_q = load %Record, ptr %q
  br label %loop
loop:
  %a = phi %Record [ %from_p, %entry ], [ %b, %loop ]
  %b = phi %Record [ %from_q, %entry ], [ %tagged, %loop ]
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %tagged = insertvalue %Record %a, i32 %i, 1
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, %count
  br i1 %again, label %loop, label %done
done:
  store %Record %a, ptr %p
  store %Record %b, ptr %q
  ret void
}

define void @choose(ptr %p, i1 %keeps) {
  %old = load %Record, ptr %p
  store %Record zeroinitializer, ptr %p
  %frozen = freeze %Record %old
  %new = select i1 %keeps, %Record %frozen, %Record { i8 0, i32 5, [2000 x i32] zeroinitializer }
  store %Record %new, ptr %p
  ret void
}

define i32 @main() {
  %p = alloca [2 x %Record]
  %q = alloca %Record
  call void @fill(ptr %p, i32 10, i32 11)
  call void @fill(ptr %q, i32 20, i32 21)
  ; CHECK: 9 10 11
  call void @print(ptr %p)

  ; CHECK-NEXT: 2 20 21
  ; CHECK-NEXT: 3 10 11
  call void @rotate(ptr %p, ptr %q, i32 4)
  call void @print(ptr %p)
  call void @print(ptr %q)

  ; CHECK-NEXT: 3 10 11
  ; CHECK-NEXT: 5 0 0
  call void @choose(ptr %q, i1 true)
  call void @print(ptr %q)
  call void @choose(ptr %q, i1 false)
  call void @print(ptr %q)

  ; CHECK-NEXT: 2 20 21
  %overlapping = getelementptr i32, ptr %p, i32 1
  %v = load %Record, ptr %p
  store %Record %v, ptr %overlapping
  call void @print(ptr %overlapping)
  ret i32 0
}
