; RUN: %opt -passes=nvptx-narrow-offsets -pass-remarks=narrow -S %s -o %t.ll 2>&1 | grep 'scaled 2 indices'
; RUN: FileCheck %s < %t.ll
; RUN: %to-binary sm_90 < %t.ll

target triple = "nvptx64-nvidia-cuda"

@shared = addrspace(3) global [64 x i32] poison

; CHECK-LABEL: @gather(
; CHECK:       %once = getelementptr i32, ptr %table
; CHECK:       [[SCALED:%.*]] = shl i32 %i, 2
; CHECK-NEXT:  [[OFFSET:%.*]] = and i32 [[SCALED]], 16380
; CHECK-NEXT:  [[WIDE:%.*]] = zext i32 [[OFFSET]] to i64
; CHECK-NEXT:  %ring = getelementptr i8, ptr %table, i64 [[WIDE]]
; CHECK:       [[LOW:%.*]] = trunc i64 %hash to i32
; CHECK-NEXT:  [[SCALED:%.*]] = shl i32 [[LOW]], 3
; CHECK-NEXT:  and i32 [[SCALED]], -8
; CHECK:       %largest = getelementptr i8, ptr %table
; CHECK:       %too.large = getelementptr i128, ptr %table
; CHECK-NEXT:  %odd = getelementptr [3 x i32], ptr %table
; CHECK-NEXT:  %near = getelementptr i32, ptr addrspace(3) @shared
define void @gather(ptr %table, i64 %hash, i32 %count) {
entry:
  %bucket = and i64 %hash, 536870911
  %once = getelementptr i32, ptr %table, i64 %bucket
  store i32 0, ptr %once
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wrapped = and i32 %i, 4095
  %index = zext i32 %wrapped to i64
  %ring = getelementptr i32, ptr %table, i64 %index
  %largest = getelementptr i64, ptr %table, i64 %bucket
  %too.large = getelementptr i128, ptr %table, i64 %bucket
  %odd = getelementptr [3 x i32], ptr %table, i64 %index
  %near = getelementptr i32, ptr addrspace(3) @shared, i64 %index
  %value = load i32, ptr %ring
  store i32 %value, ptr %largest
  store i32 %value, ptr %too.large
  store i32 %value, ptr %odd
  store i32 %value, ptr addrspace(3) %near
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret void
}
