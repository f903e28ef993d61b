; RUN: %opt -mcpu=sm_90 -passes=nvptx-unroll-loops -pass-remarks=nvptx -S %s -o %t.ll 2>%t.remarks
; RUN: FileCheck %s --implicit-check-not='load i32' < %t.ll
; RUN: FileCheck %s --check-prefix=REMARK < %t.remarks
; RUN: %opt -mcpu=sm_90 -passes=nvptx-unroll-loops -S %t.ll | FileCheck %s --implicit-check-not='load i32'
; RUN: %run-on-host %S/Inputs/values.c < %t.ll

; REMARK: unrolled all 100 iterations
; REMARK: unrolled a loop 25 times
; REMARK: unrolled a loop 32 times
; REMARK: unrolled a loop 8 times

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @hundred(
; CHECK-COUNT-100: load i32
define ptx_kernel void @hundred(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 100
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; CHECK-LABEL: @thousand(
; CHECK-COUNT-25: load i32
define ptx_kernel void @thousand(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 1000
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; One iteration is left over.
; CHECK-LABEL: @prime(
; CHECK-COUNT-33: load i32
define ptx_kernel void @prime(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, 257
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; Eight copies, and seven for the remainder.
; CHECK-LABEL: @uniform(
; CHECK-COUNT-15: load i32
define ptx_kernel void @uniform(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 1, %entry ], [ %hash, %loop ]
  %address = getelementptr i32, ptr %in, i32 %i
  %x = load i32, ptr %address
  %scaled = mul i32 %before, 31
  %hash = xor i32 %scaled, %x
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  store i32 %hash, ptr %out
  ret void
}

; Each exit keeps its value, whether or not this LLVM can unroll the loop.
; CHECK-LABEL: @find(
define ptx_kernel void @find(ptr %out, ptr %in, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %rest ]
  %address = getelementptr i8, ptr %in, i32 %i
  %x = load i8, ptr %address
  %is.zero = icmp eq i8 %x, 0
  br i1 %is.zero, label %end, label %rest
rest:
  %next = add nuw nsw i32 %i, 1
  %more = icmp ne i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  %place = phi i32 [ %i, %loop ], [ -1, %rest ]
  store i32 %place, ptr %out
  ret void
}
