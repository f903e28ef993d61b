; RUN: not %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s

; CHECK: @with_result: a kernel cannot return i32; store the result through a pointer
define ptx_kernel i32 @with_result() {
  ret i32 1
}

; CHECK: @caller: calls the kernel @callee; move its body to a function that both call
define void @caller() {
  call void @callee()
  ret void
}

define ptx_kernel void @callee() {
  ret void
}
