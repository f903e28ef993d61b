; The option takes precedence over the function's mode, and its last mention counts.

; REQUIRES: llvm-21+
; DEFINE: %{link} = %opt %nvptx -mcpu=sm_90 -passes=gpu-link-libs -S %s
; RUN: %{link} -nvvm-reflect-add=__CUDA_FTZ=1 | FileCheck %s --check-prefix=FLUSH
; RUN: %{link} -nvvm-reflect-add=__CUDA_FTZ=0 -nvvm-reflect-add=__CUDA_FTZ=1 | FileCheck %s --check-prefix=FLUSH
; RUN: %{link} -nvvm-reflect-add=__CUDA_FTZ_OTHER=1 | FileCheck %s --check-prefix=KEEP
; RUN: %{link} -denormal-fp-math-f32=preserve-sign -nvvm-reflect-add=__CUDA_FTZ=0 | FileCheck %s --check-prefix=KEEP

; FLUSH: call float @llvm.nvvm.ceil.ftz.f(
; KEEP:  call float @llvm.{{(nvvm.ceil.f|ceil.f32)}}(
define float @round_up(float %x) {
  %r = call float @__nv_ceilf(float %x)
  ret float %r
}

declare float @__nv_ceilf(float)
