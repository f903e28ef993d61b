; Stack memory outside the fixed frame. Each thread stores to %out[id] what it reads back.
target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.amdgcn.workitem.id.x()

; Its own frame lies just above its caller's allocas.
define internal void @fill(ptr %array, i32 %count, i64 %first) noinline {
entry:
  %value = alloca i64
  store volatile i64 %first, ptr %value
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr i64, ptr %array, i32 %index
  %this = load volatile i64, ptr %value
  store i64 %this, ptr %slot
  %following = add i64 %this, 1
  store volatile i64 %following, ptr %value
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %end
end:
  ret void
}

; The first and the last of `count` numbers from `first`, and the first of as many from 1000.
define internal i64 @sum_of_ends(i32 %count, i64 %first) noinline {
  %array = alloca i64, i32 %count
  %aligned = alloca i64, i32 %count, align 32
  call void @fill(ptr %array, i32 %count, i64 %first)
  call void @fill(ptr %aligned, i32 %count, i64 1000)
  %index = sub i32 %count, 1
  %end = getelementptr i64, ptr %array, i32 %index
  %a = load i64, ptr %array
  %b = load i64, ptr %end
  %c = load i64, ptr %aligned
  %ab = add i64 %a, %b
  %sum = add i64 %ab, %c
  ret i64 %sum
}

define amdgpu_kernel void @size_of_each_thread(ptr %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %rest = urem i32 %id, 5
  %count = add i32 %rest, 1
  %first = zext i32 %id to i64
  %sum = call i64 @sum_of_ends(i32 %count, i64 %first)
  %slot = getelementptr i64, ptr %out, i32 %id
  store i64 %sum, ptr %slot
  ret void
}

; A C array of variable length in a loop, as unoptimized code has it. The result is the sum of
; `id + turn` over the turns, and is kept in the fixed frame.
define amdgpu_kernel void @freed_in_each_turn(ptr %out, i32 %turns) {
entry:
  %saved = alloca ptr addrspace(5)
  %total = alloca i64
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  store volatile i64 0, ptr %total
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  store volatile ptr addrspace(5) %top, ptr %saved
  %low = and i32 %turn, 3
  %count = add i32 %low, 1
  %array = alloca i64, i32 %count
  %number = add i32 %id, %turn
  %first = zext i32 %number to i64
  call void @fill(ptr %array, i32 %count, i64 %first)
  %value = load i64, ptr %array
  %before = load volatile i64, ptr %total
  %sum = add i64 %before, %value
  store volatile i64 %sum, ptr %total
  %top.again = load volatile ptr addrspace(5), ptr %saved
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top.again)
  %next = add i32 %turn, 1
  %more = icmp ult i32 %next, %turns
  br i1 %more, label %loop, label %end
end:
  %slot = getelementptr i64, ptr %out, i32 %id
  store i64 %sum, ptr %slot
  ret void
}
