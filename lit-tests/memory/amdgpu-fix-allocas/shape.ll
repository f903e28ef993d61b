; RUN: %opt %amdgpu -disable-verify -passes=amdgpu-fix-allocas,verify -S < %s > %t.ll
; RUN: FileCheck %s --implicit-check-not=.p0 < %t.ll
; RUN: %opt -passes=amdgpu-fix-allocas -S < %t.ll | diff %t.ll -
; RUN: %if llvm-20+ %{ llc -mcpu=gfx90a %t.ll -o /dev/null %}
; RUN: %opt %nvptx -passes=amdgpu-fix-allocas -S %s | FileCheck %s --check-prefix=NVPTX

; NVPTX-LABEL: @fixed_size(
; NVPTX-NEXT:  %slot = alloca [4 x i32], align 32{{$}}

; CHECK-LABEL: @fixed_size(
; CHECK-NEXT:  [[SLOT:%.+]] = alloca [4 x i32], align 32, addrspace(5)
; CHECK-NEXT:  %slot = addrspacecast ptr addrspace(5) [[SLOT]] to ptr
; CHECK-NEXT:  @llvm.lifetime.start.p5({{.*}}ptr addrspace(5) [[SLOT]])
; CHECK-NEXT:  call void @use(ptr %slot)
; CHECK-NEXT:  @llvm.lifetime.end.p5({{.*}}ptr addrspace(5) [[SLOT]])
define void @fixed_size() {
  %slot = alloca [4 x i32], align 32
  call void @llvm.lifetime.start.p0(i64 16, ptr %slot)
  call void @use(ptr %slot)
  call void @llvm.lifetime.end.p0(i64 16, ptr %slot)
  ret void
}

; CHECK-LABEL: @run_time_size(
; CHECK-NEXT:  [[TOP:%.+]] = call ptr addrspace(5) @llvm.stacksave.p5()
; CHECK:       alloca i8, i32 %n, align 1, addrspace(5)
; CHECK:       @llvm.stackrestore.p5(ptr addrspace(5) [[TOP]])
define void @run_time_size(i32 %n) {
  %top = call ptr @llvm.stacksave.p0()
  %slot = alloca i8, i32 %n
  call void @use(ptr %slot)
  call void @llvm.stackrestore.p0(ptr %top)
  ret void
}

; CHECK-LABEL: @already_right(
; CHECK-NEXT:  %slot = alloca i32, align 4, addrspace(5)
; CHECK-NEXT:  store volatile i32 1, ptr addrspace(5) %slot
define void @already_right() {
  %slot = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %slot
  ret void
}

declare void @use(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
