; RUN: %opt %nvptx -passes=gpu-verify -disable-output %s
; RUN: not %opt %nvptx -passes='gpu-verify<whole-program>' -disable-output %s 2>&1 | FileCheck %s

; CHECK:      3 problems:
; CHECK-NEXT: @table: refers to @listed, which is not defined; define it, or link it in first
; CHECK-NEXT: @f: calls @called, which is not defined
; CHECK-NEXT: @f: refers to @stored, which is not defined
@table = addrspace(1) global ptr @listed

define void @f(ptr %p) personality ptr null {
  call void @called()
  store ptr @stored, ptr %p
  ; The driver defines this one.
  invoke i32 @vprintf(ptr %p, ptr null) to label %end unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @only_when_unwinding()
  br label %end
end:
  ret void
}

declare void @listed()
declare void @called()
declare void @stored()
declare void @only_when_unwinding()
declare i32 @vprintf(ptr, ptr)
