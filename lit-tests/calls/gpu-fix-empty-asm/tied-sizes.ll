; A tied output gets its own size and type, whatever the input's are, and either may be in memory.
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize < %s | %to-binary gfx90a
; RUN: %opt %nvptx -passes=gpu-fix-empty-asm -S < %s > %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: sed 's/"\(=\?\)l\(,0\)\?"/"\1r\2"/' %t.ll | %run-on-host %S/Inputs/tied_sizes.c | FileCheck %s

; CHECK: 7 checked, 0 wrong

define void @narrowed(ptr %p, i64 %x) {
  call void asm sideeffect "", "=*imr,0"(ptr elementtype(i32) %p, i64 %x)
  ret void
}

define void @widened(ptr %p, i8 %x) {
  call void asm sideeffect "", "=*rm,0"(ptr elementtype(i32) %p, i8 %x)
  ret void
}

define void @to_struct(ptr %p, i64 %x) {
  call void asm sideeffect "", "=*rm,0"(ptr elementtype({ i8, i8, i8 }) %p, i64 %x)
  ret void
}

; The constraints that clang emits for "+rm" on a struct that fits no register.
define void @in_place(ptr %p) {
  call void asm sideeffect "", "=*rm,*0"(ptr elementtype([3 x i32]) %p, ptr elementtype([3 x i32]) %p)
  ret void
}

define void @between_places(ptr %to, ptr %from) {
  call void asm sideeffect "", "=*rm,*0"(ptr elementtype([3 x i16]) %to, ptr elementtype([3 x i16]) %from)
  ret void
}

define i32 @from_memory(ptr %p) {
  %r = call i32 asm "", "=r,*0"(ptr elementtype(i32) %p)
  ret i32 %r
}

define i32 @from_array(i16 %low, i16 %high) {
  %first = insertvalue [2 x i16] poison, i16 %low, 0
  %both = insertvalue [2 x i16] %first, i16 %high, 1
  %r = call i32 asm "", "=x,0"([2 x i16] %both)
  ret i32 %r
}
