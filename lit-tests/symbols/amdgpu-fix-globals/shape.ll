; RUN: %opt -passes=amdgpu-fix-globals -S %s | FileCheck %s --check-prefix=%if llvm-22+ %{MOVED%} %else %{KEPT%}
; RUN: %opt -mcpu=gfx90a -passes='default<O3>' %s | %to-binary gfx90a
; RUN: %opt %nvptx -passes=amdgpu-fix-globals -S %s | FileCheck %s --check-prefix=KEPT

target triple = "amdgcn-amd-amdhsa"

; KEPT:  @digits = constant
; MOVED: @digits = addrspace(1) constant [4 x i8] c"0123", section "text", align 8
@digits = constant [4 x i8] c"0123", section "text", align 8
; MOVED-NEXT: @last = weak addrspace(1) global ptr addrspacecast (ptr addrspace(1) @digits to ptr){{$}}
@last = weak global ptr @digits
; MOVED-NEXT: @llvm.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(1) @last to ptr)]
@llvm.used = appending global [1 x ptr] [ptr @last], section "llvm.metadata"

; MOVED: %fixed = getelementptr i8, ptr addrspacecast (ptr addrspace(1) @digits to ptr), i64 %i
define i8 @from_either(ptr addrspace(3) %shared, i1 %c, i64 %i) {
entry:
  %written = addrspacecast ptr addrspace(3) %shared to ptr
  br i1 %c, label %constant, label %read
constant:
  store volatile i8 0, ptr addrspace(3) %shared
  %fixed = getelementptr i8, ptr @digits, i64 %i
  br label %read
read:
  %text = phi ptr [ %written, %entry ], [ %fixed, %constant ]
  %first = load i8, ptr %text
  ret i8 %first
}
