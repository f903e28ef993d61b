; RUN: %opt %nvptx -mcpu=sm_90 -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=warning
; RUN: %opt %amdgpu -mcpu=gfx90a -passes=gpu-verify -disable-output %s 2>&1 | FileCheck %s --implicit-check-not=warning

define i32 @computes_no_float(i32 %i) "denormal-fp-math"="ieee,positive-zero" {
  ret i32 %i
}

; CHECK: warning: {{.*}}@inputs_only: {{NVPTX|AMDGPU}} does not honour "denormal-fp-math-f32"="ieee,preserve-sign"; use ieee or preserve-sign, for both inputs and results
define float @inputs_only(float %x) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fmul float %x, %x
  ret float %r
}

define float @the_same_again(float %x) "denormal-fp-math-f32"="ieee,preserve-sign" {
  %r = fmul float %x, %x
  ret float %r
}

; CHECK: warning: {{.*}}@results_only: {{.*}}"denormal-fp-math"="preserve-sign,ieee"
define float @results_only(float %x) "denormal-fp-math"="preserve-sign,ieee" {
  %r = fmul float %x, %x
  ret float %r
}

; CHECK: warning: {{.*}}@positive_zero: {{.*}}"positive-zero"
define <2 x float> @positive_zero(<2 x float> %x) "denormal-fp-math"="positive-zero" {
  %r = fmul <2 x float> %x, %x
  ret <2 x float> %r
}

define float @honoured(float %x) "denormal-fp-math"="dynamic,dynamic" "denormal-fp-math-f32"="preserve-sign" {
  %r = fmul float %x, %x
  ret float %r
}
