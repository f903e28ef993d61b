; RUN: split-file %s %t
; RUN: %opt %nvptx -passes=gpu-fix-call-types -S %t/fixed.ll | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-legalize %t/fixed.ll | %to-binary sm_90
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %t/fixed.ll | %to-binary gfx90a
; RUN: %opt %amdgpu -passes=gpu-fix-call-types -S %t/kept.ll | FileCheck %s --check-prefix=KEPT

;--- fixed.ll
define <2 x half> @callee(ptr %p, i8 signext %n) {
  ret <2 x half> zeroinitializer
}

; CHECK-LABEL: @caller(
; CHECK-NEXT:  [[POINTER:%.+]] = inttoptr i64 %address to ptr
; CHECK-NEXT:  [[RESULT:%.+]] = call <2 x half> @callee(ptr [[POINTER]], i8 signext 1)
; CHECK-NEXT:  %r = bitcast <2 x half> [[RESULT]] to i32
; CHECK-NEXT:  call <2 x half> @callee(ptr null, i8 signext 2)
define i32 @caller(i64 %address) {
  %r = call noundef i32 @callee(i64 noundef %address, i8 signext 1)
  call void @callee(ptr null, i8 signext 2)
  ret i32 %r
}

;--- kept.ll
define void @callee(i64 %x) {
  ret void
}
declare void @unknown(i64)

; KEPT-LABEL: @caller(
; KEPT-NEXT:  call void @callee(i32 1)
; KEPT-NEXT:  call void @callee()
; KEPT-NEXT:  call i64 @callee(i64 1)
; KEPT-NEXT:  call void @callee(ptr byval(i64) %p)
; KEPT-NEXT:  call void @unknown(ptr %p)
define void @caller(ptr %p) {
  call void @callee(i32 1)
  call void @callee()
  call i64 @callee(i64 1)
  call void @callee(ptr byval(i64) %p)
  call void @unknown(ptr %p)
  ret void
}
