; REQUIRES: llvm-22+
; RUN: %opt %nvptx -passes=gpu-fix-vector-atomics -S %s > %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=sm_90 %t.ll -o /dev/null
; RUN: %run-on-host < %t.ll
; RUN: %opt %amdgpu -passes=gpu-fix-vector-atomics %s | llc -mcpu=gfx90a -o /dev/null

@cell = addrspace(1) global [2 x float] [float 1.0, float 2.0], align 8

; CHECK-LABEL: @main(
; CHECK-NEXT:  load atomic volatile i64, ptr addrspace(1) @cell acquire, align 8
; CHECK:       store atomic i64 {{%.+}}, ptr addrspace(1) @cell release, align 8
define i32 @main() {
  %pair = load atomic volatile <2 x float>, ptr addrspace(1) @cell acquire, align 8
  %swapped = shufflevector <2 x float> %pair, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  store atomic <2 x float> %swapped, ptr addrspace(1) @cell release, align 8
  %first = load float, ptr addrspace(1) @cell
  %is.wrong = fcmp une float %first, 2.0
  %status = zext i1 %is.wrong to i32
  ret i32 %status
}

; CHECK-LABEL: @pointers(
; CHECK-NEXT:  load atomic i64, ptr %p syncscope("cluster") monotonic
; CHECK:       inttoptr <1 x i64>
define <1 x ptr> @pointers(ptr %p) {
  %v = load atomic <1 x ptr>, ptr %p syncscope("cluster") monotonic, align 8
  ret <1 x ptr> %v
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT:  load <2 x half>
; CHECK-NEXT:  atomicrmw fadd ptr %p, <2 x half>
define void @untouched(ptr %p) {
  %v = load <2 x half>, ptr %p
  atomicrmw fadd ptr %p, <2 x half> %v monotonic
  ret void
}
