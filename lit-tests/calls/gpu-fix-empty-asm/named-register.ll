; An input and an output in one register are tied.
; RUN: %opt %amdgpu -passes=gpu-fix-empty-asm -S %s | FileCheck %s

; CHECK:      %r = call i64 asm sideeffect "", "=v,0"(i64 %x)
; CHECK-NEXT: call void asm sideeffect "", "v"(i64 %y)
; CHECK-NEXT: ret i64 %r
define i64 @hide(i64 %x, i64 %y) {
  %r = call i64 asm "", "={ax},{ax},{dx}"(i64 %x, i64 %y)
  ret i64 %r
}
