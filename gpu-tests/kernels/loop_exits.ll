; Each thread reads a loop's counter after leaving the loop, which threads do in different
; iterations. The loop also stores the counter, and two blocks pass it to a call.
target triple = "nvptx64-nvidia-cuda"

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

@sink = addrspace(1) global i32 0

define void @keep(ptr %out, i64 %count) noinline {
  store i64 %count, ptr %out
  ret void
}

define void @count_digits(ptr %out, i32 %number, ptr %keep) noinline {
entry:
  br label %loop
loop:
  %digits = phi i32 [ %number, %entry ], [ %rest, %loop ]
  %previous = phi i32 [ 0, %entry ], [ %count, %loop ]
  %rest = lshr i32 %digits, 2
  %count = add i32 %previous, 1
  store volatile i32 %count, ptr addrspace(1) @sink
  %is_done = icmp eq i32 %rest, 0
  br i1 %is_done, label %exit, label %loop
exit:
  %wide = zext i32 %count to i64
  %is_five = icmp eq i32 %number, 5
  br i1 %is_five, label %five, label %other
five:
  store volatile i32 1, ptr addrspace(1) @sink
  call void %keep(ptr %out, i64 %wide)
  store volatile i32 2, ptr addrspace(1) @sink
  br label %end
other:
  call void %keep(ptr %out, i64 %wide)
  br label %end
end:
  ret void
}

define ptx_kernel void @digits_in_base_4(ptr %results) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %out = getelementptr i64, ptr %results, i32 %thread
  call void @count_digits(ptr %out, i32 %thread, ptr @keep)
  ret void
}
