; RUN: %opt %nvptx -passes=nvptx-fix-odd-stores -S %s -o %t.ll
; RUN: %if llvm-21+ %{ FileCheck %s < %t.ll %} %else %{ not grep i136 %t.ll %}
; RUN: %to-binary sm_90 < %t.ll
; RUN: %run-on-host < %t.ll

; CHECK-LABEL: @stores(
; CHECK:       store volatile i136 {{.*}}, ptr %alone, align 1
; CHECK:       store { i8, [2 x i264] } {{.*}}, ptr %record
; CHECK-NEXT:  store i130
define void @stores(ptr %alone, ptr %record, ptr %other, i64 %n) noinline {
  %x = sext i64 %n to i129
  %y = sext i64 %n to i257
  %z = sext i64 %n to i130
  %fields = insertvalue { i8, [2 x i257] } zeroinitializer, i257 %y, 1, 1
  store volatile i129 %x, ptr %alone, align 1
  store { i8, [2 x i257] } %fields, ptr %record
  store i130 %z, ptr %other
  ret void
}

; CHECK-LABEL: @packed_lanes(
; CHECK:       store i136
define void @packed_lanes(ptr %p, i43 %x) noinline {
  %halves = insertelement <3 x i43> <i43 1, i43 2, i43 0>, i43 %x, i32 2
  %lanes = add <3 x i43> %halves, %halves
  store <3 x i43> %lanes, ptr %p
  ret void
}

define i32 @main() {
  %alone = alloca i129
  %record = alloca { i8, [2 x i257] }
  %other = alloca i130
  call void @stores(ptr %alone, ptr %record, ptr %other, i64 -5)
  %x = load i129, ptr %alone
  %field = getelementptr { i8, [2 x i257] }, ptr %record, i32 0, i32 1, i32 1
  %y = load i257, ptr %field
  %x.wrong = icmp ne i129 %x, -5
  %y.wrong = icmp ne i257 %y, -5
  call void @packed_lanes(ptr %alone, i43 -1)
  %z = load i129, ptr %alone
  %z.wrong = icmp ne i129 %z, -154742504910637349990301694
  %either = or i1 %x.wrong, %y.wrong
  %wrong = or i1 %either, %z.wrong
  %status = zext i1 %wrong to i32
  ret i32 %status
}
