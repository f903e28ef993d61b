; RUN: %opt %nvptx -mcpu=sm_89 -passes=gpu-fix-sync-scopes -S %s | FileCheck %s -DSCOPE=device
; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-fix-sync-scopes -S %s | FileCheck %s -DSCOPE=cluster
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | %to-binary sm_80

; CHECK-COUNT-4: syncscope("[[SCOPE]]")
define void @every_kind(ptr %p) {
  %v = load atomic i32, ptr %p syncscope("cluster") acquire, align 4
  fence syncscope("cluster") acq_rel
  store atomic i32 %v, ptr %p syncscope("cluster") monotonic, align 4
  cmpxchg ptr %p, i32 0, i32 1 syncscope("cluster") seq_cst seq_cst
  ret void
}
