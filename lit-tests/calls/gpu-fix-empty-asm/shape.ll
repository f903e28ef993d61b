; RUN: %opt %amdgpu -passes=gpu-fix-empty-asm -S < %s > %t.ll
; RUN: FileCheck %s -DR32=v -DR64=v < %t.ll
; RUN: %opt -passes=gpu-fix-empty-asm -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null
; RUN: %opt %nvptx -passes=gpu-fix-empty-asm -S < %s > %t.ll
; RUN: FileCheck %s -DR32=r -DR64=l < %t.ll
; RUN: %opt -passes=gpu-fix-empty-asm -S < %t.ll | diff %t.ll -
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: sed 's/"\(=\?\)l\(,0\)\?"/"\1r\2"/' %t.ll | %run-on-host %S/Inputs/values.c | FileCheck %s --check-prefix=VALUES

; VALUES: 3000 checked, 0 wrong

; CHECK-LABEL: @keep(
; CHECK-NEXT:  [[BITS:%.+]] = bitcast float %x to i32
; CHECK-NEXT:  call void asm sideeffect "", "[[R32]]"(i32 [[BITS]])
; CHECK-NEXT:  ret void
define void @keep(float %x) {
  call void asm sideeffect "", "rm"(float %x)
  ret void
}

; CHECK-LABEL: @escape(
; CHECK-NEXT:  call void asm sideeffect "", "[[R64]]"(ptr %p)
; CHECK-NEXT:  call void asm sideeffect "", "~{memory}"()
define void @escape(ptr %p) {
  call void asm sideeffect "", "r,~{memory},~{dirflag}"(ptr %p)
  ret void
}

; CHECK-LABEL: @second_of_two(
; CHECK:       asm sideeffect "", "=[[R32]],0"(i32
; CHECK:       asm sideeffect "", "=[[R64]],0"(i64
define double @second_of_two(i8 %x, double %y) {
  %both = call { double, i8 } asm "", "=x,=r,1,0"(i8 %x, double %y)
  %r = extractvalue { double, i8 } %both, 0
  ret double %r
}

; The constraints that clang emits for "+rm".
; CHECK-LABEL: @through_memory(
; CHECK:       store i16 {{%.+}}, ptr %p
define void @through_memory(ptr %p, i16 %x) {
  call void asm sideeffect "", "=*rm,0"(ptr elementtype(i16) %p, i16 %x)
  ret void
}

; CHECK-LABEL: @too_wide(
; CHECK-NEXT:  ret i128 %x
define i128 @too_wide(i128 %x) {
  %r = call i128 asm "", "=r,0"(i128 %x)
  ret i128 %r
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT:  asm sideeffect "", "~{memory},~{flags}"()
; CHECK-NEXT:  asm sideeffect "", "n"(i32 3)
; CHECK-NEXT:  asm sideeffect "/* text */", "r"(i64 1)
define void @untouched() {
  call void asm sideeffect "", "~{memory},~{flags}"()
  call void asm sideeffect "", "n"(i32 3)
  call void asm sideeffect "/* text */", "r"(i64 1)
  ret void
}
