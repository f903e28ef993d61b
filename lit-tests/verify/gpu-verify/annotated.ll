; A kernel is live even if it is internal, and only an annotation says that it is one.
; RUN: not %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s

; CHECK: @kernel: no GPU computes fadd on fp128
define internal void @kernel(fp128 %x) {
  %twice = fadd fp128 %x, %x
  ret void
}

!nvvm.annotations = !{!0}
!0 = !{ptr @kernel, !"kernel", i32 1}
