; RUN: split-file %s %t
; DEFINE: %{file} =
; DEFINE: %{check} = %opt %nvptx -passes=gpu-expand-vector-intrinsics -S %t/%{file}.ll -o %t/out.ll \
; DEFINE:   && not grep @llvm %t/out.ll && %run-on-host < %t/out.ll \
; DEFINE:   && %to-binary sm_90 < %t/out.ll \
; DEFINE:   && %opt %amdgpu -mcpu=gfx90a -passes=gpu-legalize %t/%{file}.ll | %to-binary gfx90a

; REDEFINE: %{file} = count
; RUN: %{check}
; REDEFINE: %{file} = search
; RUN: %if llvm-20+ %{ %{check} %}
; REDEFINE: %{file} = interleave
; RUN: %if llvm-21+ %{ %{check} %}
; REDEFINE: %{file} = partial-sums
; RUN: %if llvm-22+ %{ %{check} %}

; Each `main` returns 0 if the results are those that LangRef defines.

;--- count.ll
define i32 @count(<3 x i16> %v) {
  %r = call i32 @llvm.experimental.cttz.elts.i32.v3i16(<3 x i16> %v, i1 false)
  ret i32 %r
}

define i32 @main() {
  %one = call i32 @count(<3 x i16> <i16 0, i16 256, i16 1>)
  %three = call i32 @count(<3 x i16> zeroinitializer)
  %a = xor i32 %one, 1
  %b = xor i32 %three, 3
  %status = or i32 %a, %b
  ret i32 %status
}

declare i32 @llvm.experimental.cttz.elts.i32.v3i16(<3 x i16>, i1)

;--- search.ll
; Packs the lanes that are 3 or 5, and appends the last of them, or else 99.
define <6 x i8> @filter(<5 x i8> %v, <5 x i1> %mask) {
  %found = call <5 x i1> @llvm.experimental.vector.match.v5i8.v2i8(<5 x i8> %v, <2 x i8> <i8 3, i8 5>, <5 x i1> %mask)
  %packed = call <5 x i8> @llvm.experimental.vector.compress.v5i8(<5 x i8> %v, <5 x i1> %found, <5 x i8> <i8 10, i8 11, i8 12, i8 13, i8 14>)
  %last = call i8 @llvm.experimental.vector.extract.last.active.v5i8(<5 x i8> %v, <5 x i1> %found, i8 99)
  %longer = shufflevector <5 x i8> %packed, <5 x i8> poison, <6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 0>
  %r = insertelement <6 x i8> %longer, i8 %last, i32 5
  ret <6 x i8> %r
}

define i32 @main() {
  %some = call <6 x i8> @filter(<5 x i8> <i8 1, i8 5, i8 4, i8 3, i8 5>, <5 x i1> <i1 1, i1 1, i1 1, i1 1, i1 0>)
  %none = call <6 x i8> @filter(<5 x i8> zeroinitializer, <5 x i1> <i1 1, i1 1, i1 1, i1 1, i1 1>)
  %a = icmp ne <6 x i8> %some, <i8 5, i8 3, i8 12, i8 13, i8 14, i8 3>
  %b = icmp ne <6 x i8> %none, <i8 10, i8 11, i8 12, i8 13, i8 14, i8 99>
  %either = or <6 x i1> %a, %b
  %lanes = bitcast <6 x i1> %either to i6
  %status = zext i6 %lanes to i32
  ret i32 %status
}

;--- interleave.ll
; Takes three streams apart, and merges them in the opposite order.
define <6 x i32> @reverse_triples(<6 x i32> %v) {
  %parts = call { <2 x i32>, <2 x i32>, <2 x i32> } @llvm.vector.deinterleave3.v6i32(<6 x i32> %v)
  %a = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 0
  %b = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 1
  %c = extractvalue { <2 x i32>, <2 x i32>, <2 x i32> } %parts, 2
  %r = call <6 x i32> @llvm.vector.interleave3.v6i32(<2 x i32> %c, <2 x i32> %b, <2 x i32> %a)
  ret <6 x i32> %r
}

define i32 @main() {
  %r = call <6 x i32> @reverse_triples(<6 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5>)
  %is_wrong = icmp ne <6 x i32> %r, <i32 2, i32 1, i32 0, i32 5, i32 4, i32 3>
  %lanes = bitcast <6 x i1> %is_wrong to i6
  %status = zext i6 %lanes to i32
  ret i32 %status
}

;--- partial-sums.ll
; Only the sum of all lanes is specified.
define i32 @total(<6 x i32> %integers, <4 x float> %reals) {
  %some = call <2 x i32> @llvm.vector.partial.reduce.add.v2i32.v6i32(<2 x i32> <i32 1, i32 2>, <6 x i32> %integers)
  %more = call <2 x float> @llvm.vector.partial.reduce.fadd.v2f32.v4f32(<2 x float> <float 4.0, float 8.0>, <4 x float> %reals)
  %whole = fptosi <2 x float> %more to <2 x i32>
  %both = add <2 x i32> %some, %whole
  %low = extractelement <2 x i32> %both, i32 0
  %high = extractelement <2 x i32> %both, i32 1
  %r = add i32 %low, %high
  ret i32 %r
}

define i32 @main() {
  %sum = call i32 @total(<6 x i32> <i32 16, i32 32, i32 64, i32 128, i32 256, i32 512>, <4 x float> <float 1024.0, float 2048.0, float 4096.0, float 8192.0>)
  %is_wrong = icmp ne i32 %sum, 16383
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
