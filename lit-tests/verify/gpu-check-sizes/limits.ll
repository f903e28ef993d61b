; RUN: not %opt %nvptx -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: not %opt %amdgpu -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: %opt %nvptx -passes='gpu-check-sizes<no-verify>' %s -o /dev/null

; CHECK: gpu-check-sizes: 4 problems
; CHECK-NEXT: @integers: udiv on i4097 is beyond the limit of 4096 bits; loop over narrower words
; CHECK-NEXT: @integers: mul on i65536 is beyond the limit
define void @integers(ptr %p) {
  %a = load i4097, ptr %p
  %b = load i65536, ptr %p
  %q = udiv i4097 %a, %a
  %r = mul i65536 %b, %b
  ret void
}

; CHECK-NEXT: @vectors: frem on <65536 x bfloat> is beyond the limit of 4096 lanes; loop over shorter vectors
; CHECK-NEXT: @vectors: sitofp on <4097 x i128> is beyond the limit
define void @vectors(ptr %p) {
  %x = load <65536 x bfloat>, ptr %p
  %n = load <4097 x i128>, ptr %p
  %r = frem <65536 x bfloat> %x, %x
  %f = sitofp <4097 x i128> %n to <4097 x float>
  ret void
}

define void @accepted(ptr %p) {
  %a = load i4096, ptr %p
  %bits = load i65536, ptr %p
  %x = load <4096 x bfloat>, ptr %p
  %y = load <8192 x float>, ptr %p
  %q = udiv i4096 %a, %a
  %c = xor i65536 %bits, %bits
  %r = frem <4096 x bfloat> %x, %x
  %native = call <8192 x float> @llvm.fabs.v8192f32(<8192 x float> %y)
  ret void
}

define internal void @dead(ptr %p) {
  %a = load i8192, ptr %p
  %q = udiv i8192 %a, %a
  ret void
}

declare <8192 x float> @llvm.fabs.v8192f32(<8192 x float>)
