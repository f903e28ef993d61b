; The misnamed ballots, which the parser would rename, are tested in passes/tests/embedding.rs.

; RUN: %opt -passes=amdgpu-fix-ballot -mcpu=gfx90a -S %s -o %t.ll 2> %t.err
; RUN: FileCheck %s --check-prefix=WAVE64 --implicit-check-not=ballot.i32 < %t.ll
; RUN: FileCheck %s --check-prefix=WARNING --implicit-check-not=warning: < %t.err
; RUN: %to-binary gfx90a -O0 < %t.ll
; RUN: %opt -passes='function(amdgpu-fix-ballot)' -mcpu=gfx1100 -S %s 2>&1 | FileCheck %s --check-prefix=WAVE32 --implicit-check-not=warning:
; RUN: %opt -passes=amdgpu-fix-ballot -S %s -o %t.ll
; RUN: opt -S %s | diff - %t.ll

target triple = "amdgcn-amd-amdhsa"

; WARNING: warning: {{.*}}@narrow: a 32-bit ballot on wave64 drops the votes of lanes 32-63

; WAVE64-LABEL: @narrow(
; WAVE64-NEXT: [[ALL:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
; WAVE64-NEXT: %r = trunc i64 [[ALL]] to i32
; WAVE32-LABEL: @narrow(
; WAVE32-NEXT: %r = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
define i32 @narrow(i1 %vote) convergent {
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  ret i32 %r
}

; WAVE64-LABEL: @wide(
; WAVE64-NEXT: %r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
; WAVE32-LABEL: @wide(
; WAVE32-NEXT: [[ALL:%.*]] = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
; WAVE32-NEXT: %r = zext i32 [[ALL]] to i64
define i64 @wide(i1 %vote) convergent {
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  ret i64 %r
}

; Wave64 never gets here, so there is no warning.
define i32 @guarded(i1 %vote) convergent {
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %is_narrow = icmp eq i32 %size, 32
  br i1 %is_narrow, label %narrow, label %wide
narrow:
  %r = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  ret i32 %r
wide:
  ret i32 0
}

declare i32 @llvm.amdgcn.wavefrontsize()
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
