; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-copy-large-arguments -S %s -o %t.ll
; RUN: not grep 'call.*byval' %t.ll
; RUN: %run-on-host < %t.ll
; RUN: %to-binary sm_90 < %t.ll

%Bytes = type [20001 x i8]

; Each level adds 1 to the last byte of its own copy, and returns the sum of that byte over all
; levels, as it is after the deeper ones have run.
define i8 @descend(ptr byval(%Bytes) %bytes, i32 %depth) {
entry:
  %last = getelementptr i8, ptr %bytes, i32 20000
  %old = load i8, ptr %last
  %new = add i8 %old, 1
  store i8 %new, ptr %last
  %is_bottom = icmp eq i32 %depth, 0
  br i1 %is_bottom, label %done, label %deeper
deeper:
  %rest = sub i32 %depth, 1
  %below = call i8 @descend(ptr byval(%Bytes) %bytes, i32 %rest)
  br label %done
done:
  %others = phi i8 [ 0, %entry ], [ %below, %deeper ]
  %own = load i8, ptr %last
  %sum = add i8 %others, %own
  ret i8 %sum
}

; 11 + 12 + 13, and the 10 that the caller still has.
define i32 @main() {
  %buffer = alloca [20002 x i8], align 16
  %bytes = getelementptr i8, ptr %buffer, i32 1
  %last = getelementptr i8, ptr %bytes, i32 20000
  store i8 10, ptr %last
  %sum = call i8 @descend(ptr byval(%Bytes) %bytes, i32 2)
  %own = load i8, ptr %last
  %total = add i8 %sum, %own
  %is_wrong = icmp ne i8 %total, 46
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
