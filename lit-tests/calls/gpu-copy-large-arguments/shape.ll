; RUN: %opt %nvptx -passes=gpu-copy-large-arguments -S %s | FileCheck %s
; RUN: %opt %nvptx -passes='gpu-copy-large-arguments<whole-program>' -S %s | FileCheck %s --check-prefix=WHOLE

; CHECK: define void @exported(ptr byval([257 x i8]) %p)
define void @exported(ptr byval([257 x i8]) %p) {
  ret void
}

; CHECK: define internal void @private(ptr byval([256 x i32]) %small, ptr align 32 %large) {
define internal void @private(ptr byval([256 x i32]) %small, ptr byval([257 x i32]) align 32 %large) memory(none) {
  ret void
}

define weak void @replaceable(ptr byval([257 x i8]) %p) {
  ret void
}

declare void @elsewhere(ptr byval([257 x i8]))

; CHECK-LABEL: @caller(
; CHECK-NEXT:  [[LARGE:%.+]] = alloca [257 x i32], align 32
; CHECK-NEXT:  [[SLOT:%.+]] = alloca [257 x i8], align 16
; CHECK:       {{^ +}}call void @exported.by_address(ptr [[SLOT]])
; CHECK:       call void @exported.by_address(ptr [[SLOT]])
; CHECK:       call void @private(ptr byval([256 x i32]) %p, ptr align 32 [[LARGE]])
; CHECK-NEXT:  call void @replaceable(ptr byval([257 x i8]) %p)
; CHECK-NEXT:  call void @elsewhere(ptr byval([257 x i8]) %p)
; WHOLE:       call void @replaceable.by_address(
define void @caller(ptr %p) {
  tail call void @exported(ptr byval([257 x i8]) %p)
  call void @exported(ptr byval([257 x i8]) %p)
  call void @private(ptr byval([256 x i32]) %p, ptr byval([257 x i32]) align 32 %p)
  call void @replaceable(ptr byval([257 x i8]) %p)
  call void @elsewhere(ptr byval([257 x i8]) %p)
  ret void
}

; CHECK: define internal void @exported.by_address(ptr %p)
