; RUN: %opt %amdgpu -mcpu=gfx1100 -passes=amdgpu-fix-dynamic-allocas -S %s | FileCheck %s

declare void @use(ptr addrspace(5))
declare ptr addrspace(5) @llvm.stacksave.p5()
declare void @llvm.stackrestore.p5(ptr addrspace(5))

; CHECK-LABEL: @rounded_up(
; CHECK-NEXT: call ptr addrspace(5) @llvm.stacksave.p5()
; CHECK-NEXT: ptrtoint
; CHECK-NEXT: add i32 %{{.*}}, 1
; CHECK-NEXT: inttoptr
; CHECK-NEXT: @llvm.stackrestore.p5(
; CHECK:      dynamic alloca
define void @rounded_up(i32 %n) {
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %slot = alloca i32, i32 %n, addrspace(5)
  call void @use(ptr addrspace(5) %slot)
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  ret void
}

; CHECK-LABEL: @nothing_to_free(
; CHECK-NOT: stackrestore
; CHECK: ret void
define void @nothing_to_free() {
  %slot = alloca i32, addrspace(5)
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  call void @use(ptr addrspace(5) %slot)
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  ret void
}
