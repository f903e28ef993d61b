; RUN: %opt %nvptx -mcpu=sm_90 -passes='gpu-legalize<whole-program>' -S %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not=runtime_error --implicit-check-not=@construct --implicit-check-not=__cxa --implicit-check-not=__throw < %t.ll
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt %amdgpu -mcpu=gfx90a -passes='gpu-legalize<whole-program>' -S %s | %to-binary gfx90a

; CHECK: @_ZTVN10__cxxabiv117__class_type_infoE = weak {{.*}}global [3 x ptr]
@_ZTVN10__cxxabiv117__class_type_infoE = external global [0 x ptr]
@type_info = constant ptr getelementptr (ptr, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 2)
@_ZTISt13runtime_error = external constant ptr

; CHECK-LABEL: define i32 @checked(
; CHECK-COUNT-2: call void @llvm.trap()
; CHECK: ret i32 %index
define i32 @checked(i32 %index, ptr %text) {
  switch i32 %index, label %fine [ i32 0, label %throws
                                   i32 1, label %fails ]
throws:
  %exception = call ptr @__cxa_allocate_exception(i64 16)
  call void @construct(ptr %exception, ptr %text)
  call void @__cxa_throw(ptr %exception, ptr @_ZTISt13runtime_error, ptr null)
  unreachable
fails:
  call void (ptr, ...) @_ZSt24__throw_out_of_range_fmtPKcz(ptr %text, i32 %index)
  unreachable
fine:
  ret i32 %index
}

define linkonce_odr void @construct(ptr %exception, ptr %text) {
  call void @_ZNSt13runtime_errorC1EPKc(ptr %exception, ptr %text)
  ret void
}

declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare void @_ZNSt13runtime_errorC1EPKc(ptr, ptr)
declare void @_ZSt24__throw_out_of_range_fmtPKcz(ptr, ...)
