"""Completes a batch's programs into a module for NVPTX, AMDGPU or the CPU.

On a GPU each program has a kernel, `launch_NAME(inputs, outputs, launch, parameter)`, for one block
of THREADS threads. On the CPU, as many POSIX threads run the programs one after another.
"""

import re
from pathlib import Path

from batch import LAUNCH_WORD, PARAMETER, Batch
from generator import INPUT_WORDS, PARAMETER_WORDS, THREADS, Program

HOST_RUNTIME = (
    Path(__file__).resolve().parents[1] / "lit-tests/Inputs/truncate_to_bfloat.ir"
)
PARAMETER_TYPE = f"[{PARAMETER_WORDS} x i32]"
PARAMETER_VALUE = f"{PARAMETER_TYPE} [{', '.join(f'i32 {word}' for word in PARAMETER)}]"
LOCAL_PARAMETER = f"""  %parameter = alloca {PARAMETER_TYPE}, align 4
  store {PARAMETER_VALUE}, ptr %parameter, align 4"""
SHARED = f"@shared = internal addrspace(3) global [{THREADS} x i64] undef"


def kernel_name(program: Program) -> str:
    return f"launch_{program.name}"


def _call(batch: Batch, program: Program) -> str:
    offset = batch.offsets[batch.programs.index(program)]
    return f"""  %in = getelementptr [{2 * INPUT_WORDS} x i64], ptr %inputs, i32 %thread
  %common = getelementptr i64, ptr %outputs, i32 {offset}
  %out = getelementptr [{batch.words} x i64], ptr %common, i32 %thread
  call void @{program.name}(ptr %in, ptr %out, ptr %common, ptr %parameter, i32 %thread, i64 %launch)
  ret void"""


def _internal(definitions: str) -> str:
    """An inlined program is then not compiled a second time."""
    return definitions.replace("define void @program", "define internal void @program")


def _without_libdevice(module: str) -> str:
    return module.replace("@__nv_", "@")


def for_nvptx(batch: Batch) -> str:
    thread_id = "i32 @llvm.nvvm.read.ptx.sreg.tid.x()"
    kernels = (
        f"""define ptx_kernel void @{kernel_name(program)}(ptr %inputs, ptr %outputs, i64 %launch,
    ptr byval({PARAMETER_TYPE}) align 4 %parameter) {{
  %thread = call {thread_id}
{_call(batch, program)}
}}"""
        for program in batch.programs
    )
    # The flag marks the module as one from clang's CUDA mode.
    prelude = f"""target triple = "nvptx64-nvidia-cuda"
!llvm.module.flags = !{{!0}}
!0 = !{{i32 4, !"nvvm-reflect-ftz", i32 0}}
{SHARED}
declare {thread_id}
declare void @llvm.nvvm.barrier0()
define internal void @barrier() convergent {{
  call void @llvm.nvvm.barrier0()
  ret void
}}"""
    return "\n".join([prelude, _internal(batch.definitions), *kernels])


def for_amdgpu(batch: Batch) -> str:
    """The kernels have no `parameter`: AMDGPU's cannot be written."""
    thread_id = "i32 @llvm.amdgcn.workitem.id.x()"
    kernels = (
        f"""define amdgpu_kernel void @{kernel_name(program)}(ptr %inputs, ptr %outputs, i64 %launch) {{
{LOCAL_PARAMETER}
  %thread = call {thread_id}
{_call(batch, program)}
}}"""
        for program in batch.programs
    )
    prelude = f"""target triple = "amdgcn-amd-amdhsa"
{SHARED}
declare {thread_id}
declare void @llvm.amdgcn.s.barrier()
define internal void @barrier() convergent {{
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  ret void
}}"""
    programs = re.sub(
        r"^(define .*) \{$",
        r'\1 "amdgpu-unsafe-fp-atomics"="true" {',
        _internal(_without_libdevice(batch.definitions)),
        flags=re.MULTILINE,
    )
    return re.sub(
        r"(%\w+) = (alloca .*)",
        r"\1.private = \2, addrspace(5)\n  \1 = addrspacecast ptr addrspace(5) \1.private to ptr",
        "\n".join([prelude, programs, *kernels]),
    )


def for_cpu(batch: Batch, definitions: str) -> str:
    """Its `main` writes the output words to standard output."""
    inputs = ", ".join(f"i64 {word}" for word in batch.inputs)
    launchers = (
        f"""define void @{kernel_name(program)}(ptr %inputs, ptr %outputs, i64 %launch, i32 %thread) {{
{LOCAL_PARAMETER}
{_call(batch, program)}
}}"""
        for program in batch.programs
    )
    launches = "\n".join(
        f"  call void @{kernel_name(program)}(ptr @inputs, ptr @outputs, i64 {LAUNCH_WORD}, i32 %thread)"
        for program in batch.programs
    )
    runtime = f"""{SHARED}
@inputs = global [{len(batch.inputs)} x i64] [{inputs}]
@outputs = global [{THREADS * batch.words} x i64] zeroinitializer
@pthread_barrier = global [16 x i64] zeroinitializer
declare i32 @pthread_barrier_init(ptr, ptr, i32)
declare i32 @pthread_barrier_wait(ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i64 @write(i32, ptr, i64)
declare void @_exit(i32)
define void @barrier() {{
  call i32 @pthread_barrier_wait(ptr @pthread_barrier)
  ret void
}}
define ptr @run_thread(ptr %argument) {{
  %thread = ptrtoint ptr %argument to i32
{launches}
  call void @barrier()
  ret ptr null
}}
define i32 @main() {{
entry:
  %handle = alloca i64
  call i32 @pthread_barrier_init(ptr @pthread_barrier, ptr null, i32 {THREADS})
  br label %spawn
spawn:
  %thread = phi i32 [ 1, %entry ], [ %next, %spawn ]
  %argument = inttoptr i32 %thread to ptr
  call i32 @pthread_create(ptr %handle, ptr null, ptr @run_thread, ptr %argument)
  %next = add i32 %thread, 1
  %more = icmp ult i32 %next, {THREADS}
  br i1 %more, label %spawn, label %run
run:
  call ptr @run_thread(ptr null)
  call i64 @write(i32 1, ptr @outputs, i64 {batch.output_bytes})
  ; The other threads may still be in this code, which lli would unmap.
  call void @_exit(i32 0)
  unreachable
}}"""
    return "\n".join(
        [_without_libdevice(definitions), HOST_RUNTIME.read_text(), *launchers, runtime]
    )
