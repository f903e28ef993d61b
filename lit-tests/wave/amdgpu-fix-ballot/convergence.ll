; RUN: %opt -passes='amdgpu-fix-ballot<size=32>' -S %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: call i32 @llvm.amdgcn.ballot.i32(i1 %vote) [[CALL:#[0-9]+]] [ "convergencectrl"(token %entry) ]
; CHECK: attributes [[CALL]] = { convergent nomerge }
define i64 @controlled(i1 %vote) convergent {
  %entry = call token @llvm.experimental.convergence.entry()
  %r = call i64 @llvm.amdgcn.ballot.i64(i1 %vote) convergent nomerge [ "convergencectrl"(token %entry) ]
  ret i64 %r
}

declare token @llvm.experimental.convergence.entry()
declare i64 @llvm.amdgcn.ballot.i64(i1)
