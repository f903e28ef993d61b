; REQUIRES: llvm-20+
; DEFINE: %{fix} = %opt %amdgpu -passes=amdgpu-fix-dynamic-allocas -S
; RUN: %{fix} -mcpu=gfx90a %s | FileCheck %s -DBITS=6
; RUN: %{fix} -mcpu=gfx1030 %s | FileCheck %s -DBITS=5
; RUN: %{fix} -mcpu=gfx1030 -mattr=+wavefrontsize64 %s | FileCheck %s -DBITS=6
; RUN: %{fix} -mcpu=gfx90a %s | llc -filetype=obj -o /dev/null

; The address is divided once, whatever happens in between.
; RUN: %{fix} -mcpu=gfx90a %s | opt -O3 | %{fix} | FileCheck %s -DBITS=6

; RUN: %{fix} -mcpu=gfx942 %s | not grep asm
; RUN: %{fix} -mcpu=gfx1100 %s | not grep asm
; RUN: %{fix} -mcpu=gfx90a -mattr=+enable-flat-scratch %s | not grep asm
; RUN: %{fix} %s | not grep asm

declare void @use(ptr addrspace(5))

; CHECK-LABEL: @run_time_size(
; CHECK:      call i32 asm "", "=v,0"(
; CHECK:      [[SCALED:%.*]] = alloca i32, i{{32|64}} %{{.*}}, align 64, addrspace(5)
; CHECK-NEXT: "; dynamic alloca", "=v,0"(ptr addrspace(5) {{.*}}[[SCALED]])
; CHECK-NEXT: [[NUMBER:%.*]] = ptrtoint
; CHECK-NEXT: [[LANE:%.*]] = lshr i32 [[NUMBER]], [[BITS]]
; CHECK-NEXT: %slot = inttoptr i32 [[LANE]] to
; CHECK-NEXT: @use(ptr addrspace(5) %slot)
define void @run_time_size(i64 %n) {
  %slot = alloca i32, i64 %n, align 64, addrspace(5)
  call void @llvm.lifetime.start.p5(i64 -1, ptr addrspace(5) %slot)
  call void @use(ptr addrspace(5) %slot)
  ret void
}

; The optimizer removes this loop.
; CHECK-LABEL: @in_a_loop(
; CHECK:      call i32 asm "", "=v,0"(i32 1)
; CHECK:      alloca i32, i{{32|64}} %
; CHECK-NEXT: dynamic alloca
; CHECK-NEXT: ptrtoint
; CHECK-NEXT: lshr
; CHECK-NEXT: inttoptr
; CHECK-NEXT: @use(
define void @in_a_loop() {
  br label %loop
loop:
  %slot = alloca i32, addrspace(5)
  call void @use(ptr addrspace(5) %slot)
  br i1 false, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @fixed(
; CHECK-NOT: asm
; CHECK: ret void
define void @fixed() {
  %slot = alloca i32, i32 4, addrspace(5)
  call void @use(ptr addrspace(5) %slot)
  ret void
}
