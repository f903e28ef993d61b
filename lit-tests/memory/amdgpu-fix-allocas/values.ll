; The host has one address space, so each cast becomes one that does nothing.
; RUN: %opt %amdgpu -disable-verify -passes=amdgpu-fix-allocas -S %s > %t.ll
; RUN: grep -c addrspacecast %t.ll | grep -x 2
; RUN: sed s/addrspacecast/bitcast/ %t.ll | %run-on-host

; The slots keep their sizes: filling one leaves the other as it was.
define i32 @main(i32 %one) {
  %count = mul i32 %one, 64
  %first = alloca i32, i32 %count
  %second = alloca [64 x i32]
  store volatile [64 x i32] zeroinitializer, ptr %second
  call void @llvm.memset.p0.i32(ptr %first, i8 1, i32 256, i1 true)
  %kept = load volatile i2048, ptr %second, align 4
  %is.wrong = icmp ne i2048 %kept, 0
  %status = zext i1 %is.wrong to i32
  ret i32 %status
}

declare void @llvm.memset.p0.i32(ptr, i8, i32, i1)
