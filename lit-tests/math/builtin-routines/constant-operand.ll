; ptxas would fold the approximation, to other bits than the hardware's, and miss the 0.

; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize %s | llc -mcpu=sm_90 -o %t.ptx
; RUN: FileCheck %s < %t.ptx
; CHECK: ld.const
; CHECK: lg2.approx

target triple = "nvptx64-nvidia-cuda"

define half @logarithm_of_one() {
  %r = call half @llvm.log2.f16(half 1.0)
  ret half %r
}

declare half @llvm.log2.f16(half)
