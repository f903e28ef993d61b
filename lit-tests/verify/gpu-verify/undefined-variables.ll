; RUN: not %command compile --arch sm_90 %s 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: not %command compile --arch gfx90a %s 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: %command compile --arch gfx90a --no-whole-program %s -o %t.o

; CHECK: error: gpu-verify: @missing: the variable is not defined; define it, or link it in first
@missing = external addrspace(1) global i32
@unused = external addrspace(1) global i32
@sized_at_launch = external addrspace(3) global [0 x i32]

define void @copy() {
  %x = load i32, ptr addrspace(1) @missing
  store i32 %x, ptr addrspace(3) @sized_at_launch
  ret void
}
