; RUN: %opt %nvptx -passes=gpu-fix-sync-scopes -S < %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,NVPTX < %t.ll
; RUN: %opt -passes=gpu-fix-sync-scopes -S < %t.ll | diff %t.ll -
; RUN: %opt -passes=gpu-legalize %t.ll | llc -mcpu=sm_90 -mattr=+ptx80 | FileCheck %s --check-prefix=PTX
; RUN: %opt %amdgpu -passes=gpu-fix-sync-scopes -S < %s > %t.ll
; RUN: FileCheck %s --check-prefixes=CHECK,AMDGPU < %t.ll
; RUN: llc -mcpu=gfx90a %t.ll -o /dev/null

; CHECK-LABEL: @one_thread(
; NVPTX-NEXT:  call void asm sideeffect "", "~{memory}"()
; NVPTX-NEXT:  %v = load volatile i32, ptr %p, align 4
; NVPTX-NEXT:  store i32 %v, ptr %p, align 4
; AMDGPU-NEXT: fence syncscope("singlethread") seq_cst
; CHECK:       atomicrmw add ptr %p, i32 1 syncscope("singlethread")
; NVPTX-NEXT:  cmpxchg ptr %p, i8 0, i8 1 syncscope("singlethread") monotonic monotonic
; PTX-LABEL: one_thread(
; PTX-NOT:   {{fence|membar}}
; PTX:       ret;
define void @one_thread(ptr %p) {
  fence syncscope("singlethread") seq_cst
  %v = load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 4
  store atomic i32 %v, ptr %p syncscope("singlethread") seq_cst, align 4
  atomicrmw add ptr %p, i32 1 syncscope("singlethread") monotonic
  cmpxchg ptr %p, i8 0, i8 1 syncscope("singlethread") acq_rel acquire
  ret void
}

; CHECK-LABEL: @foreign(
; NVPTX-NEXT:  fence syncscope("block") release
; NVPTX-NEXT:  fence syncscope("block") acquire
; NVPTX-NEXT:  syncscope("device") monotonic
; NVPTX-NEXT:  syncscope("device") acq_rel acquire
; AMDGPU-NEXT: fence syncscope("wavefront-one-as") release
; AMDGPU-NEXT: fence syncscope("workgroup") acquire
; AMDGPU-NEXT: syncscope("agent") monotonic
; AMDGPU-NEXT: syncscope("agent") acq_rel acquire
; CHECK-NEXT:  fence seq_cst
; CHECK-NEXT:  fence acquire
define void @foreign(ptr %p) {
  fence syncscope("wavefront-one-as") release
  fence syncscope("block") acquire
  atomicrmw add ptr %p, i32 1 syncscope("agent") monotonic
  cmpxchg ptr %p, i32 0, i32 1 syncscope("device") acq_rel acquire
  fence syncscope("unheard-of") seq_cst
  fence acquire
  ret void
}
