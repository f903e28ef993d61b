"""Votes and barriers in helpers that lack `convergent`."""

from dataclasses import replace

from harness.program import Route, program_from
from harness.target import TARGET

NVPTX_HELPERS = """
define internal void @store_lanes(ptr %to) {
  %mask = call i32 asm sideeffect "activemask.b32 $0;", "=r"()
  %wide = zext i32 %mask to i64
  store i64 %wide, ptr %to
  ret void
}
define internal void @wait() {
  call void @llvm.nvvm.barrier0()
  ret void
}
declare void @llvm.nvvm.barrier0()
"""
AMDGPU_HELPERS = """
define internal void @store_lanes(ptr %to) {
  %mask = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %mask, ptr %to
  ret void
}
define internal void @wait() {
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}
declare i64 @llvm.amdgcn.ballot.i64(i1)
declare void @llvm.amdgcn.s.barrier()
"""

_KERNELS = program_from("convergence.ll", Route.PLUGIN)
_HELPERS = AMDGPU_HELPERS if TARGET.is_amd else NVPTX_HELPERS
PROGRAM = replace(_KERNELS, source=_KERNELS.source + _HELPERS)
PROGRAMS = [PROGRAM]
