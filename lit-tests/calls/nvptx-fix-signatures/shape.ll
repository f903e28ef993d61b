; RUN: %opt %nvptx -passes=nvptx-fix-signatures -S < %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %opt -passes=nvptx-fix-signatures -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_90 %t.ll -o - | FileCheck %s --check-prefix=PTX
; RUN: %opt %amdgpu -passes=nvptx-fix-signatures -S %s | grep -F "define i96 @forward(i96"

; CHECK-LABEL: define ptx_kernel void @odd(ptr noalias %out, i8 %0, i32 %1, <2 x i64> %2, i8 %3, i16 signext %kept)
; CHECK-NEXT:  %a = trunc i8 %0 to i4
; PTX:      .u8 odd_param_1,
; PTX-NEXT: .u32 odd_param_2,
; PTX-NEXT: .align 16 .b8 odd_param_3[16],
; PTX-NEXT: .u8 odd_param_4,
; PTX-NEXT: .u16 odd_param_5
define ptx_kernel void @odd(ptr noalias %out, i4 signext %a, i24 %b, i65 %c, <8 x i1> %d, {} %empty, i16 signext %kept) {
  store volatile i4 %a, ptr %out
  store volatile i24 %b, ptr %out
  store volatile i65 %c, ptr %out
  store volatile <8 x i1> %d, ptr %out
  ret void
}

; CHECK-LABEL: define void @nothing(ptr %out)
; CHECK-NEXT:  %object = alloca i8
; CHECK:       ret void
define {} @nothing([0 x i32] %none, ptr byval({}) %object, ptr %out) {
  store ptr %object, ptr %out
  ret {} zeroinitializer
}

; CHECK-LABEL: define <2 x i64> @forward(<2 x i64> %0, ptr %target)
; CHECK:       call <2 x i64> %target(<2 x i64> {{%[0-9]+}}, ptr %target)
define i96 @forward(i96 returned %x, ptr %target) {
  %r = musttail call i96 %target(i96 %x, ptr %target)
  ret i96 %r
}

; CHECK-LABEL: define void @caller(
; CHECK:       call void @nothing(ptr nonnull %p)
; CHECK:       call void ({ i8, <2 x i64> }, ...) @variadic({ i8, <2 x i64> } {{.*}}, i32 noundef 7)
define void @caller(ptr %p, i65 %wide) personality ptr null {
  invoke {} @nothing([0 x i32] zeroinitializer, ptr byval({}) %p, ptr nonnull %p)
      to label %next unwind label %pad
next:
  %pair = insertvalue { i8, i65 } zeroinitializer, i65 %wide, 1
  call void ({ i8, i65 }, ...) @variadic({ i8, i65 } %pair, i32 noundef 7)
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

; CHECK: declare void @variadic({ i8, <2 x i64> }, ...)
declare void @variadic({ i8, i65 }, ...)

; CHECK: define i24 @narrow_function(i24 %x)
define i24 @narrow_function(i24 %x) {
  ret i24 %x
}

; CHECK: define ptx_kernel void @ordinary(i1 %a, i128 %b, half %c, <3 x i8> %d, { i32, {} } %e)
define ptx_kernel void @ordinary(i1 %a, i128 %b, half %c, <3 x i8> %d, { i32, {} } %e) {
  ret void
}
