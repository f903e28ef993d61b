; What a back end computes wrongly on a 16-bit type is computed in `float`.

; DEFINE: %{lower} = %opt -passes=gpu-lower-math -S %s
; RUN: %{lower} %amdgpu -mcpu=gfx90a | FileCheck %s --check-prefixes=AMD,HALF,NO-BFLOAT
; RUN: %{lower} %amdgpu -mcpu=gfx90a | llc | FileCheck %s --check-prefix=CODE
; RUN: %{lower} %amdgpu -mcpu=gfx700 | FileCheck %s --check-prefixes=NO-HALF,NO-BFLOAT
; RUN: %{lower} %nvptx -mcpu=sm_52 | FileCheck %s --check-prefixes=NO-HALF,NO-BFLOAT
; RUN: %{lower} %nvptx -mcpu=sm_75 | FileCheck %s --check-prefixes=HALF,NO-BFLOAT
; RUN: %{lower} %nvptx -mcpu=sm_80 | FileCheck %s --check-prefixes=HALF,BFLOAT

; The factor is log2(10), or its leading part, and not log2(e).
; CODE-LABEL: {{^}}power_of_ten:
; CODE-NOT: 0x3fb8aa3b
; CODE: 0x40549{{a78|000}}
define half @power_of_ten(half %x) {
  %r = call half @llvm.exp10.f16(half %x)
  ret half %r
}

; AMD-LABEL: @logarithms(
; AMD: call float @llvm.log.f32(
; AMD: call float @llvm.log10.f32(
; AMD: call afn half @llvm.log.f16(
define half @logarithms(half %x) {
  %a = call half @llvm.log.f16(half %x)
  %b = call half @llvm.log10.f16(half %a)
  %r = call afn half @llvm.log.f16(half %b)
  ret half %r
}

; HALF:    %r = call half @llvm.fma.f16(
; NO-HALF: %r = fptrunc float {{.*}} to half
define half @fma_half(half %x, half %y, half %z) {
  %r = call half @llvm.fma.f16(half %x, half %y, half %z)
  ret half %r
}

; BFLOAT:         %exact = call bfloat @llvm.fma.bf16(
; NO-BFLOAT:      %exact = fptrunc float {{.*}} to bfloat
; NO-BFLOAT-NEXT: %fast = call afn bfloat @llvm.fma.bf16(
define void @fma_bfloat(bfloat %x, bfloat %y, bfloat %z, ptr %out) {
  %exact = call bfloat @llvm.fma.bf16(bfloat %x, bfloat %y, bfloat %z)
  %fast = call afn bfloat @llvm.fma.bf16(bfloat %exact, bfloat %y, bfloat %z)
  store bfloat %fast, ptr %out
  ret void
}

declare half @llvm.exp10.f16(half)
declare half @llvm.log.f16(half)
declare half @llvm.log10.f16(half)
declare half @llvm.fma.f16(half, half, half)
declare bfloat @llvm.fma.bf16(bfloat, bfloat, bfloat)
