; DEFINE: %{run} = %opt -passes=nvptx-sync-warp-operations -S %s
; RUN: %{run} -mcpu=sm_90 | FileCheck %s
; RUN: %{run} -mcpu=sm_70 -mattr=+ptx64 | FileCheck %s
; RUN: %opt -mcpu=sm_90 -passes=gpu-legalize %s | %to-binary sm_90

; These still have the old forms, and sm_70 starts with a PTX that lacks `activemask`.
; RUN: %{run} -mcpu=sm_60 -mattr=+ptx80 | FileCheck %s --check-prefix=KEPT
; RUN: %{run} -mcpu=sm_70 | FileCheck %s --check-prefix=KEPT
; KEPT-NOT: activemask

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @shuffles(
; CHECK-NEXT: [[MASK:%.+]] = call i32 asm sideeffect "activemask.b32 $0;", "=r"() [[CONVERGENT:#[0-9]+]]
; CHECK-NEXT: %down = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 [[MASK]], i32 %x, i32 1, i32 31)
; CHECK:      %up = call float @llvm.nvvm.shfl.sync.up.f32(i32 %{{.+}}, float %y, i32 %down, i32 0)
; CHECK:      %across = call { i32, i1 } @llvm.nvvm.shfl.sync.bfly.i32p(i32 %{{.+}}, i32 %x, i32 4, i32 31)
; CHECK:      %picked = call { float, i1 } @llvm.nvvm.shfl.sync.idx.f32p(i32 %{{.+}}, float %up, i32 %x, i32 31)
define { float, i1 } @shuffles(i32 %x, float %y) {
  %down = call i32 @llvm.nvvm.shfl.down.i32(i32 %x, i32 1, i32 31)
  %up = call float @llvm.nvvm.shfl.up.f32(float %y, i32 %down, i32 0)
  %across = call { i32, i1 } @llvm.nvvm.shfl.bfly.i32p(i32 %x, i32 4, i32 31)
  %picked = call { float, i1 } @llvm.nvvm.shfl.idx.f32p(float %up, i32 %x, i32 31)
  ret { float, i1 } %picked
}

; CHECK-LABEL: @votes(
; CHECK: %all = call i1 @llvm.nvvm.vote.all.sync(i32 %{{.+}}, i1 %c)
; CHECK: %any = call i1 @llvm.nvvm.vote.any.sync(i32 %{{.+}}, i1 %all)
; CHECK: %same = call i1 @llvm.nvvm.vote.uni.sync(i32 %{{.+}}, i1 %any)
; CHECK: %lanes = call i32 @llvm.nvvm.vote.ballot.sync(i32 %{{.+}}, i1 %same)
; CHECK-NEXT: %own = call i32 @llvm.nvvm.vote.ballot.sync(i32 %lanes, i1 %c)
define i32 @votes(i1 %c) {
  %all = call i1 @llvm.nvvm.vote.all(i1 %c)
  %any = call i1 @llvm.nvvm.vote.any(i1 %all)
  %same = call i1 @llvm.nvvm.vote.uni(i1 %any)
  %lanes = call i32 @llvm.nvvm.vote.ballot(i1 %same)
  %own = call i32 @llvm.nvvm.vote.ballot.sync(i32 %lanes, i1 %c)
  ret i32 %own
}

; CHECK: attributes [[CONVERGENT]] = { convergent }

declare i32 @llvm.nvvm.shfl.down.i32(i32, i32, i32)
declare float @llvm.nvvm.shfl.up.f32(float, i32, i32)
declare { i32, i1 } @llvm.nvvm.shfl.bfly.i32p(i32, i32, i32)
declare { float, i1 } @llvm.nvvm.shfl.idx.f32p(float, i32, i32)
declare i1 @llvm.nvvm.vote.all(i1)
declare i1 @llvm.nvvm.vote.any(i1)
declare i1 @llvm.nvvm.vote.uni(i1)
declare i32 @llvm.nvvm.vote.ballot(i1)
declare i32 @llvm.nvvm.vote.ballot.sync(i32, i1)
