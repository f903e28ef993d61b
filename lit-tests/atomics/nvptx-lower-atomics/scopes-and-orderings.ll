; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize -S %s -o %t.ll
; RUN: llc -mcpu=sm_90 < %t.ll | FileCheck %s --check-prefixes=CHECK,SM90
; RUN: %to-binary sm_90 < %t.ll
; RUN: %opt -mcpu=sm_60 -passes=gpu-legalize %s | llc -mcpu=sm_60 | FileCheck %s --check-prefixes=CHECK,SM60
; RUN: %opt -mcpu=sm_52 -passes=gpu-legalize %s | llc -mcpu=sm_52 | FileCheck %s --check-prefixes=CHECK,SM52
; RUN: %opt -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN --implicit-check-not=warning

; UNKNOWN: warning: {{.*}}@relaxed: the function names no processor, so this atomic is not atomic for the host

target triple = "nvptx64-nvidia-cuda"

@shared = addrspace(3) global [64 x i32] undef

; CHECK-LABEL: relaxed(
; CHECK-NOT: {{fence|membar}}
; SM90: atom.relaxed.sys.add.u32
; SM60: atom.sys.add.u32
; SM52: atom.add.u32
; CHECK-NOT: {{fence|membar}}
define i32 @relaxed(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %old
}

; CHECK-LABEL: sequential(
; SM90: fence.sc.sys
; SM90: atom.acquire.sys.global.max.u64
; SM90-NOT: {{fence|membar}}
; SM60: membar.sys
; SM60: atom.sys.global.max.u64
; SM60: membar.sys
; SM52: membar.sys
; SM52: atom.global.max.u64
; SM52: membar.sys
define i64 @sequential(ptr addrspace(1) %p, i64 %x) {
  %old = atomicrmw umax ptr addrspace(1) %p, i64 %x seq_cst
  ret i64 %old
}

; CHECK-LABEL: exchange(
; SM90: fence.sc.sys
; SM90: atom.acquire.sys.cas.b32
; SM60: membar.sys
; SM60: atom.sys.cas.b32
; SM60: membar.sys
; SM52: membar.sys
; SM52: atom.cas.b32
; SM52: membar.sys
define i1 @exchange(ptr %p) {
  %pair = cmpxchg ptr %p, i32 1, i32 2 seq_cst seq_cst
  %won = extractvalue { i32, i1 } %pair, 1
  ret i1 %won
}

; CHECK-LABEL: narrower_scopes(
; SM90-NOT: {{fence|membar}}
; SM90: atom.acquire.gpu.exch.b32
; SM90: atom.release.cta.exch.b32
; SM90: atom.acq_rel.cluster.or.b32
; SM90: fence.sc.gpu
; SM90: atom.acquire.gpu.min.s32
define void @narrower_scopes(ptr %p, i32 %x) {
  atomicrmw xchg ptr %p, i32 %x syncscope("device") acquire
  atomicrmw xchg ptr %p, i32 %x syncscope("workgroup") release
  atomicrmw or ptr %p, i32 %x syncscope("cluster") acq_rel
  atomicrmw min ptr %p, i32 %x syncscope("agent") seq_cst
  ret void
}

; CHECK-LABEL: infers_the_space(
; SM90: atom.relaxed.sys.global.add.u32
; SM90: atom.release.sys.shared.add.u32
; SM90: atom.relaxed.sys.add.u32
define ptx_kernel void @infers_the_space(ptr %one, ptr %other, i32 %index, i1 %which) {
  %global = select i1 %which, ptr %one, ptr %other
  atomicrmw add ptr %global, i32 1 monotonic
  %shared = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @shared to ptr), i32 %index
  atomicrmw add ptr %shared, i32 1 release
  %either = select i1 %which, ptr %one, ptr %shared
  atomicrmw add ptr %either, i32 1 monotonic
  ret void
}

; CHECK-LABEL: loops_and_bytes(
; SM90: atom.relaxed.sys.cas.b64
; SM90: atom.relaxed.sys.cas.b32
; SM90: atom.relaxed.sys.and.b32
; SM90: atom.relaxed.sys.add.noftz.f16
; SM90: atom.relaxed.sys.exch.b64
define void @loops_and_bytes(ptr %p, double %x, i8 %byte, half %h) {
  atomicrmw fmax ptr %p, double %x monotonic
  atomicrmw add ptr %p, i8 %byte monotonic
  atomicrmw and ptr %p, i8 %byte monotonic
  atomicrmw fadd ptr %p, half %h monotonic
  atomicrmw xchg ptr %p, ptr %p monotonic
  ret void
}
