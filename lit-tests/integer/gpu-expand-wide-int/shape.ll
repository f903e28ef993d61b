; RUN: %opt %nvptx -passes=gpu-expand-wide-int -S %s | FileCheck %s
; RUN: %opt %amdgpu -passes=gpu-expand-wide-int -S %s | FileCheck %s
; RUN: %opt %nvptx -mcpu=sm_80 -passes=gpu-legalize %s | llc -O0 -mcpu=sm_80 -o /dev/null
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %s | llc -O0 -mcpu=gfx90a -o /dev/null
; RUN: %opt -mtriple=x86_64-linux-gnu -passes=gpu-expand-wide-int -S %s | not grep __gpupasses

; CHECK-LABEL: @one_routine_serves_all_widths(
; CHECK: call i128 @__gpupasses_signed_quotient_i128(i128 %a, i128 %b)
; CHECK: sext i72
; CHECK: call i128 @__gpupasses_signed_quotient_i128(
; CHECK-NOT: sdiv
define i128 @one_routine_serves_all_widths(i128 %a, i128 %b) {
  %wide = sdiv i128 %a, %b
  %x = trunc i128 %wide to i72
  %y = trunc i128 %b to i72
  %narrow = sdiv i72 %x, %y
  %r = zext i72 %narrow to i128
  ret i128 %r
}

; CHECK-LABEL: @vectors(
; CHECK-NOT: {{@llvm.fptoui|@llvm.fshl|uitofp}}
; CHECK: %r = insertelement <2 x half>
define <2 x half> @vectors(<2 x float> %x) {
  %wide = call <2 x i128> @llvm.fptoui.sat.v2i128.v2f32(<2 x float> %x)
  %n = trunc <2 x i128> %wide to <2 x i65>
  %turned = call <2 x i65> @llvm.fshl.v2i65(<2 x i65> %n, <2 x i65> %n, <2 x i65> %n)
  %both = call {<2 x i65>, <2 x i1>} @llvm.smul.with.overflow.v2i65(<2 x i65> %n, <2 x i65> %turned)
  %product = extractvalue {<2 x i65>, <2 x i1>} %both, 0
  %r = uitofp <2 x i65> %product to <2 x half>
  ret <2 x half> %r
}

; Nothing is inlined here, so no routine may have a parameter that a back end cannot pass.
; CHECK-LABEL: @debug_build(
; CHECK-NOT: call {{.*}}@__gpupasses{{.*}}{{i65|i256}}
define void @debug_build(ptr %p, double %x) noinline optnone {
  %odd = fptosi double %x to i65
  %rest = srem i65 %odd, 1000
  %wide = sext i65 %rest to i256
  %r = sitofp i256 %wide to bfloat
  store bfloat %r, ptr %p
  ret void
}

; CHECK-LABEL: @poison_is_not_branched_on(
; CHECK: call i128 @__gpupasses_unsigned_remainder_i128(i128 poison, i128 %d)
define i128 @poison_is_not_branched_on(i128 %d) {
  %r = urem i128 poison, %d
  ret i128 %r
}

; CHECK-LABEL: @untouched(
; CHECK: %shifts = sdiv i128 %a, 4096
; CHECK-NEXT: %product = mul i128 %shifts, %a
; CHECK-NEXT: %turned = call i128 @llvm.fshl.i128(
; CHECK-NEXT: %loop = udiv i256 %huge, 10
; CHECK-NEXT: %word = sdiv i64 %n, %m
; CHECK-NEXT: %real = sitofp i64 %word to float
define void @untouched(ptr %out, i128 %a, i64 %n, i64 %m) minsize {
  %huge = load i256, ptr %out
  %shifts = sdiv i128 %a, 4096
  %product = mul i128 %shifts, %a
  %turned = call i128 @llvm.fshl.i128(i128 %product, i128 %a, i128 %a)
  %loop = udiv i256 %huge, 10
  %word = sdiv i64 %n, %m
  %real = sitofp i64 %word to float
  store volatile i128 %turned, ptr %out
  store volatile i256 %loop, ptr %out
  store volatile float %real, ptr %out
  ret void
}

; CHECK: define internal i128 @__gpupasses_unsigned_remainder_i128(i128 %0, i128 %1)
; CHECK: freeze i128 %0

declare <2 x i128> @llvm.fptoui.sat.v2i128.v2f32(<2 x float>)
declare <2 x i65> @llvm.fshl.v2i65(<2 x i65>, <2 x i65>, <2 x i65>)
declare {<2 x i65>, <2 x i1>} @llvm.smul.with.overflow.v2i65(<2 x i65>, <2 x i65>)
declare i128 @llvm.fshl.i128(i128, i128, i128)
