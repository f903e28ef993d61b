; The limit on lanes also holds for what another pass expands, or first turns into math.
; RUN: split-file %s %t
; RUN: not %opt %nvptx -passes=gpu-legalize %t/predicated.ll -o /dev/null 2>&1 | FileCheck %s -DWHAT=frem
; RUN: not %opt %nvptx -passes=gpu-legalize %t/strict.ll -o /dev/null 2>&1 | FileCheck %s -DWHAT=frem
; RUN: not %opt %nvptx -passes=gpu-legalize %t/rounded.ll -o /dev/null 2>&1 | FileCheck %s -DWHAT=llvm.fptrunc.round
; RUN: %if llvm-21+ %{ not %} %opt %nvptx -passes=gpu-legalize %t/store.ll -o /dev/null 2>&1 %if llvm-21+ %{ | FileCheck %s -DWHAT=store %}
; RUN: %if !llvm-20+ %{ not %} %opt %amdgpu -passes=gpu-legalize %t/cast.ll -o /dev/null 2>&1 %if !llvm-20+ %{ | FileCheck %s -DWHAT=addrspacecast %}

; CHECK: @f: [[WHAT]] on <4097 x {{.+}}> is beyond the limit of 4096 lanes

;--- predicated.ll
define <4097 x float> @f(<4097 x float> %x, <4097 x i1> %mask) {
  %r = call <4097 x float> @llvm.vp.frem.v4097f32(<4097 x float> %x, <4097 x float> %x, <4097 x i1> %mask, i32 7)
  ret <4097 x float> %r
}
declare <4097 x float> @llvm.vp.frem.v4097f32(<4097 x float>, <4097 x float>, <4097 x i1>, i32)
;--- strict.ll
define <4097 x float> @f(<4097 x float> %x) strictfp {
  %r = call <4097 x float> @llvm.experimental.constrained.frem.v4097f32(<4097 x float> %x, <4097 x float> %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret <4097 x float> %r
}
declare <4097 x float> @llvm.experimental.constrained.frem.v4097f32(<4097 x float>, <4097 x float>, metadata, metadata)
;--- rounded.ll
define <4097 x half> @f(<4097 x float> %x) {
  %r = call <4097 x half> @llvm.fptrunc.round.v4097f16.v4097f32(<4097 x float> %x, metadata !"round.upward")
  ret <4097 x half> %r
}
declare <4097 x half> @llvm.fptrunc.round.v4097f16.v4097f32(<4097 x float>, metadata)
;--- store.ll
define void @f(ptr %p) {
  store <4097 x i1> zeroinitializer, ptr %p
  ret void
}
;--- cast.ll
define <4097 x ptr> @f(<4097 x ptr addrspace(3)> %v) {
  %r = addrspacecast <4097 x ptr addrspace(3)> %v to <4097 x ptr>
  ret <4097 x ptr> %r
}
