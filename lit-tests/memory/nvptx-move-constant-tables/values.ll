; RUN: %opt -mcpu=sm_90 -passes=nvptx-move-constant-tables -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %run-on-host < %t.ll
; RUN: %to-binary sm_90 < %t.ll

; The pool of constants gets the room that the tables have left.
; RUN: %opt -mcpu=sm_90 -passes='default<O2>' -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=POOL < %t.ll
; RUN: %to-binary sm_90 < %t.ll

target triple = "nvptx64-nvidia-cuda"

; CHECK: @large = internal addrspace(1) constant {{.*}}, align 16
@large = internal addrspace(4) constant { [2 x i32], [20000 x i32] } { [2 x i32] [i32 1, i32 2], [20000 x i32] zeroinitializer }, align 16
; A `select` ties this one to the first.
; CHECK-NEXT: @tied = private addrspace(1) constant
@tied = private addrspace(4) constant [2 x i32] [i32 10, i32 20]
; CHECK-NEXT: @fits = private addrspace(4) constant
@fits = private addrspace(4) constant [100 x i32] zeroinitializer
; CHECK-NEXT: @address = addrspace(1) global ptr addrspacecast (ptr addrspace(1) @tied to ptr)
@address = addrspace(1) global ptr addrspacecast (ptr addrspace(4) @tied to ptr)

define i32 @sum_of_two(i1 %is_large) {
entry:
  %start = select i1 %is_large, ptr addrspace(4) @large, ptr addrspace(4) @tied
  %end = getelementptr i32, ptr addrspace(4) %start, i64 2
  br label %loop
loop:
  %p = phi ptr addrspace(4) [ %start, %entry ], [ %next, %loop ]
  %so_far = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %x = load i32, ptr addrspace(4) %p
  %sum = add i32 %so_far, %x
  %next = getelementptr i32, ptr addrspace(4) %p, i64 1
  %again = icmp ne ptr addrspace(4) %next, %end
  br i1 %again, label %loop, label %done
done:
  ret i32 %sum
}

; POOL: load double, ptr addrspace(4) @__gpupasses_constant_f64_
define double @scale(double %x) {
  %r = fmul double %x, 0.1
  ret double %r
}

; 3 + 30 + 2 + 10
define i32 @main() {
  %slot = alloca i32
  %a = call i32 @sum_of_two(i1 true)
  %b = call i32 @sum_of_two(i1 false)
  call void @llvm.memcpy.p0.p4.i64(ptr %slot, ptr addrspace(4) getelementptr (i32, ptr addrspace(4) @large, i64 1), i64 4, i1 false)
  %c = load i32, ptr %slot
  %p = load ptr, ptr addrspace(1) @address
  %d = load i32, ptr %p
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %total = add i32 %ab, %cd
  %status = sub i32 %total, 45
  ret i32 %status
}

declare void @llvm.memcpy.p0.p4.i64(ptr, ptr addrspace(4), i64, i1)
