; RUN: %opt %nvptx -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=warning

; A module from CUDA gets the warning only for what is known not to fit.
; RUN: echo '!llvm.module.flags = !{!0} !0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}' > %t.flag
; RUN: cat %s %t.flag > %t.ll
; RUN: %opt %nvptx -passes=gpu-verify -disable-output %t.ll 2>&1 | FileCheck %s --check-prefix=CUDA --implicit-check-not=warning
; CUDA: warning: {{.*}}@deep

define void @recurse(ptr %memory) {
  call void @recurse(ptr %memory)
  ret void
}

define void @large_frame() {
  %array = alloca [1024 x i32]
  call void @recurse(ptr %array)
  ret void
}

; CHECK: warning: {{.*}}@deep: its stack takes at least 4104 bytes, and has no bound because @recurse may call itself; CUDA then gives a thread 1024 bytes{{.*}}cudaLimitStackSize
define ptx_kernel void @deep() {
  %word = alloca i64
  call void @large_frame()
  ret void
}

@table = global ptr @visit

define void @visit(ptr %next) {
  %array = alloca [100 x i8]
  call void %next(ptr %array)
  ret void
}

; CHECK: warning: {{.*}}@indirect: its stack takes at least 100 bytes, and has no bound because @visit may call itself
define ptx_kernel void @indirect(ptr %first) {
  call void %first(ptr null)
  ret void
}

; ptxas can bound this one, and the driver then gives it enough.
define ptx_kernel void @bounded() {
  %array = alloca [4096 x i32]
  ret void
}

; Each level spills registers, which the IR does not show.
; CHECK: warning: {{.*}}@no_allocas: its stack takes at least 0 bytes
define ptx_kernel void @no_allocas() {
  call void @recurse(ptr null)
  ret void
}
