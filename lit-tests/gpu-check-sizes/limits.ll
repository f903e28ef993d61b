; RUN: not %opt %nvptx -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: not %opt %amdgpu -passes=gpu-legalize %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=@
; RUN: %opt %nvptx -passes='gpu-check-sizes<no-verify>' %s -o /dev/null

; CHECK: gpu-check-sizes: 4 problems
; CHECK-NEXT: @integers: udiv on i4097 is beyond the limit of 4096 bits; loop over narrower words
; CHECK-NEXT: @integers: mul on i8000000 is beyond the limit
define void @integers(i4097 %a, i8000000 %b) {
  %q = udiv i4097 %a, %a
  %p = mul i8000000 %b, %b
  ret void
}

; CHECK-NEXT: @vectors: frem on <1000000 x bfloat> is beyond the limit of 4096 lanes; loop over shorter vectors
; CHECK-NEXT: @vectors: sitofp on <4097 x i128> is beyond the limit
define void @vectors(<1000000 x bfloat> %x, <4097 x i128> %n) {
  %r = frem <1000000 x bfloat> %x, %x
  %f = sitofp <4097 x i128> %n to <4097 x float>
  ret void
}

define void @accepted(i4096 %a, i65536 %bits, <4096 x bfloat> %x, <8192 x float> %y) {
  %q = udiv i4096 %a, %a
  %c = xor i65536 %bits, %bits
  %r = frem <4096 x bfloat> %x, %x
  %native = call <8192 x float> @llvm.fabs.v8192f32(<8192 x float> %y)
  ret void
}

define internal i8192 @dead(i8192 %a) {
  %q = udiv i8192 %a, %a
  ret i8192 %q
}

declare <8192 x float> @llvm.fabs.v8192f32(<8192 x float>)
