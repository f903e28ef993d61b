; Each kernel calls a helper that lacks `convergent`, between two branches on one condition. The
; optimizer would copy the call into both arms. The suite appends the target's two primitives.
target triple = "nvptx64-nvidia-cuda"

@message = internal addrspace(3) global i32 undef

define ptx_kernel void @store_active_lanes(ptr %out, ptr %flag) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_leader = icmp eq i32 %thread, 0
  %place = getelementptr i64, ptr %out, i32 %thread
  br i1 %is_leader, label %raise, label %meet
raise:
  store volatile i32 1, ptr %flag
  br label %meet
meet:
  call void @store_lanes(ptr %place)
  br i1 %is_leader, label %lower, label %done
lower:
  store volatile i32 0, ptr %flag
  br label %done
done:
  ret void
}

; The last thread sends a number to all the others.
define ptx_kernel void @broadcast(ptr %out, ptr %flag, i32 %last, i32 %number) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %is_sender = icmp eq i32 %thread, %last
  br i1 %is_sender, label %send, label %meet
send:
  store volatile i32 %number, ptr addrspace(3) @message
  br label %meet
meet:
  call void @wait()
  br i1 %is_sender, label %confirm, label %receive
confirm:
  store volatile i32 1, ptr %flag
  br label %receive
receive:
  %received = load volatile i32, ptr addrspace(3) @message
  %place = getelementptr i32, ptr %out, i32 %thread
  store i32 %received, ptr %place
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
