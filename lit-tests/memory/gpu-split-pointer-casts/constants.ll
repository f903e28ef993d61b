; UNSUPPORTED: llvm-20+
; RUN: %opt %amdgpu -passes=gpu-split-pointer-casts -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null
; RUN: %opt %nvptx -passes=gpu-split-pointer-casts %s | llc -mcpu=sm_90 -o /dev/null

@tile = addrspace(3) global [2 x i32] undef

; CHECK-NOT: addrspacecast {{\(?}}<2 x
; CHECK:     addrspacecast (ptr addrspace(3) @tile to ptr)
; CHECK-NOT: addrspacecast {{\(?}}<2 x
define amdgpu_kernel void @constants(ptr addrspace(1) %out, i32 %n) {
entry:
  store volatile <2 x i64> ptrtoint (<2 x ptr> addrspacecast (<2 x ptr addrspace(3)> getelementptr (i32, ptr addrspace(3) @tile, <2 x i32> <i32 0, i32 1>) to <2 x ptr>) to <2 x i64>), ptr addrspace(1) %out
  switch i32 %n, label %done [ i32 1, label %done ]
done:
  %r = phi [1 x <2 x ptr>]
    [ [<2 x ptr> addrspacecast (<2 x ptr addrspace(3)> getelementptr (i32, ptr addrspace(3) @tile, <2 x i32> <i32 1, i32 0>) to <2 x ptr>)], %entry ],
    [ [<2 x ptr> addrspacecast (<2 x ptr addrspace(3)> getelementptr (i32, ptr addrspace(3) @tile, <2 x i32> <i32 1, i32 0>) to <2 x ptr>)], %entry ]
  store [1 x <2 x ptr>] %r, ptr addrspace(1) %out
  ret void
}
