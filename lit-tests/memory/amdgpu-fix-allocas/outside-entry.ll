; The back end gives an alloca outside the entry block a wrong address.
; RUN: %opt %amdgpu -passes=amdgpu-fix-allocas -S %s | FileCheck %s
; RUN: %if !llvm-20+ %{ not %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=REFUSED --implicit-check-not=in_a_branch %}

declare void @use(ptr addrspace(5))

; CHECK-LABEL: @in_a_branch(
; CHECK-NEXT:  %slot = alloca i32, i32 3, align 8, addrspace(5)
; CHECK-NEXT:  br i1
define void @in_a_branch(i1 %taken) {
  br i1 %taken, label %inside, label %end
inside:
  %slot = alloca i32, i32 3, align 8, addrspace(5)
  call void @use(ptr addrspace(5) %slot)
  br label %end
end:
  ret void
}

; Each iteration needs memory of its own.
; CHECK-LABEL: @in_a_loop(
; CHECK:       loop:
; CHECK-NEXT:  %slot = alloca
; REFUSED: in_a_loop{{.*}}has no alloca outside the entry block
define void @in_a_loop(i1 %again) {
  br label %loop
loop:
  %slot = alloca i32, addrspace(5)
  call void @use(ptr addrspace(5) %slot)
  br i1 %again, label %loop, label %end
end:
  ret void
}
