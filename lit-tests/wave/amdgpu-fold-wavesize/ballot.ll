; The size comes from the features, else the processor, else the parameter.

; RUN: %opt -passes=amdgpu-fold-wavesize -mcpu=gfx90a -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=WAVE64 --implicit-check-not=ballot.i32(i1{{.}}% --implicit-check-not=@llvm.amdgcn.wavefrontsize < %t.ll
; RUN: %to-binary gfx90a -O0 < %t.ll
; RUN: %opt -passes=amdgpu-fold-wavesize -mcpu=gfx1100 -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=WAVE32 --implicit-check-not=ballot.i64(i1{{.}}% < %t.ll
; RUN: %to-binary gfx1100 -O0 < %t.ll
; RUN: %opt -passes=amdgpu-fold-wavesize -mcpu=gfx1100 -mattr=+wavefrontsize64 -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=WAVE64 --implicit-check-not=ballot.i32(i1{{.}}% < %t.ll
; RUN: %to-binary gfx1100 -O0 < %t.ll
; RUN: %opt -passes='function(amdgpu-fold-wavesize<size=32>)' -S %s | FileCheck %s --check-prefix=WAVE32

; RUN: %opt -passes=amdgpu-fold-wavesize -pass-remarks-missed=amdgpu-fold-wavesize -S %s -o %t.ll 2>&1 | FileCheck %s --check-prefix=UNKNOWN
; RUN: opt -S %s | diff - %t.ll
; UNKNOWN: remark: {{.*}}the wave size of @kernel is not known; name the processor

; RUN: not %opt -passes='amdgpu-fold-wavesize<size=32>' -mcpu=gfx90a -S %s 2>&1 | FileCheck %s --check-prefix=CONTRADICTED
; CONTRADICTED: error: {{.*}}@kernel: size=32 contradicts the function, which runs in waves of 64

; RUN: not %opt -passes=amdgpu-fold-wavesize -mcpu=gfx1100 -mattr=+wavefrontsize32,+wavefrontsize64 -S %s 2>&1 | FileCheck %s --check-prefix=BOTH
; BOTH: error: {{.*}}@kernel: the function asks for both wave sizes

target triple = "amdgcn-amd-amdhsa"

; WAVE64: %unrelated = add i32 %lane, 0
; WAVE64: br label %wide
; WAVE64: %all = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
; WAVE64: store i64 %all, ptr
; WAVE64: "target-features"="+wavefrontsize64"

; WAVE32: br label %narrow
; WAVE32: %half = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
; WAVE32: store i64 %extended, ptr
; WAVE32: "target-features"="+wavefrontsize32"
define amdgpu_kernel void @kernel(ptr addrspace(1) %out, i32 %lane) noinline optnone {
  %unrelated = add i32 %lane, 0
  %vote = icmp ult i32 %unrelated, 7
  %size = call i32 @llvm.amdgcn.wavefrontsize()
  %is_wide = icmp ugt i32 %size, 32
  br i1 %is_wide, label %wide, label %narrow
wide:
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  br label %end
narrow:
  %half = call i32 @llvm.amdgcn.ballot.i32(i1 %vote)
  %extended = zext i32 %half to i64
  br label %end
end:
  %votes = phi i64 [ %all, %wide ], [ %extended, %narrow ]
  store i64 %votes, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.wavefrontsize()
declare i32 @llvm.amdgcn.ballot.i32(i1)
declare i64 @llvm.amdgcn.ballot.i64(i1)
