; A front end's own passes may still follow, so there is one warning.
; RUN: %opt %nvptx -passes=gpu-legalize -disable-output %s 2>&1 | FileCheck %s --check-prefix=WARNING --implicit-check-not=@
; RUN: %command compile --arch sm_90 -O0 --emit ir %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=WARNING --implicit-check-not=@
; WARNING: warning: {{.*}}@nowhere: NVPTX has no address space 10; use a generic pointer, or the back end will fail

; Here code generation comes next, so these are errors.
; RUN: not %command compile --arch sm_90 -O0 %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX
; RUN: not %command compile --arch gfx90a -O0 %s 2>&1 | FileCheck %s --check-prefixes=CHECK,AMDGPU
; RUN: %if llvm-22+ %{ not llc --load-pass-plugin=%plugin %nvptx %s -o /dev/null 2>&1 | FileCheck %s --check-prefixes=CHECK,NVPTX %}

; CHECK: problems:
; NVPTX-NEXT: @nowhere: NVPTX has no address space 10
@nowhere = addrspace(10) global i32 0

; CHECK-NEXT: @tracked: {{NVPTX|AMDGPU}} has no address space 10; use a generic pointer
define i32 @tracked(ptr %p) {
  %tracked = addrspacecast ptr %p to ptr addrspace(10)
  %x = load i32, ptr addrspace(10) %tracked
  ret i32 %x
}

; AMDGPU-NEXT: @clears: AMDGPU has no address space 10
define void @clears(ptr addrspace(10) %p, i64 %n) {
  call void @llvm.memset.p10.i64(ptr addrspace(10) %p, i8 0, i64 %n, i1 false)
  ret void
}

; CHECK-NEXT: @signed: {{NVPTX|AMDGPU}} cannot compile a call with the operand bundle "ptrauth"; remove it
define void @signed(ptr %callee) {
  call void %callee() [ "ptrauth"(i32 1, i64 1) ]
  ret void
}

; CHECK-NEXT: @transposes: no back end compiles llvm.matrix.transpose; run lower-matrix-intrinsics first
define <4 x float> @transposes(<4 x float> %m) {
  %r = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %m, i32 2, i32 2)
  ret <4 x float> %r
}

declare <4 x float> @llvm.matrix.transpose.v4f32(<4 x float>, i32, i32)
declare void @llvm.memset.p10.i64(ptr addrspace(10), i8, i64, i1)
