; ptxas would fold the approximation to a result that differs from the hardware's, and the logarithm
; of 1 would not be 0.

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
