; RUN: %opt %nvptx -passes=gpu-copy-large-arguments -S %s -o %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,%if llvm-20+ %{KEPT%} %else %{COPIED%} < %t.ll
; RUN: %run-on-host < %t.ll

; CHECK-LABEL: @writes(
; KEPT-NEXT:   getelementptr i8, ptr %p
; COPIED-NEXT: [[COPY:%.+]] = alloca [2001 x i8], align 16
; COPIED:      %last = getelementptr i8, ptr [[COPY]], i32 2000
define i8 @writes(ptr byval([2001 x i8]) %p) {
  %last = getelementptr i8, ptr %p, i32 2000
  %old = load i8, ptr %last
  store i8 0, ptr %last
  ret i8 %old
}

; CHECK-LABEL: @reads(
; CHECK-NEXT:  %last = getelementptr i8, ptr %p, i32 2000
define i8 @reads(ptr byval([2001 x i8]) %p) {
  %last = getelementptr i8, ptr %p, i32 2000
  %r = load i8, ptr %last
  ret i8 %r
}

@data = constant <{ [2000 x i8], i8 }> <{ [2000 x i8] zeroinitializer, i8 7 }>
@callee = global ptr @writes

define i32 @main() {
  %callee = load ptr, ptr @callee
  %last = call i8 %callee(ptr byval([2001 x i8]) @data)
  %is_wrong = icmp ne i8 %last, 7
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
