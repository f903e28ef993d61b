; REQUIRES: llvm-19+
; RUN: %opt %nvptx -mcpu=sm_90 -mattr=+ptx80 -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s

; CHECK: warning: {{.*}}@kernel: its stack takes at least 8 bytes, and has no bound because @kernel allocates on it at run time
define ptx_kernel void @kernel(i32 %count) {
  %word = alloca i64
  %array = alloca i32, i32 %count
  ret void
}
