"""Wraps an operation in the same two kernels in LLVM IR and in CUDA.

`map_NAME(results..., operands..., count)` applies it to each element.
`loop_NAME(checksums..., tables...)` applies it TRIPS times in each thread, to entries of
the tables, and stores a checksum of the results. The loop is plain: whether to unroll
it is up to each compiler.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from harness.program import Program, Route
from harness.target import TARGET
from harness.types import BFLOAT, HALF, Type

TABLE_SIZE = 4096
WARP = 32
# A warp crosses the table an odd number of times, so no entry cancels in the checksum.
TRIPS = 7 * TABLE_SIZE // WARP
# The checksum is a sum for these, and an exclusive or for every other type. Integer
# use of a 16-bit result makes ptxas pick a slow conversion, which would flatter us.
SUMMED = (HALF, BFLOAT)


@dataclass(frozen=True)
class Operation:
    """Computes `r` (and `s`) from `a` (and `b`, `c`).

    `ir` is straight-line code over `%a`, `%r` and so on; `cuda` is statements over the
    same names, and is needed only for `Route.NVCC`.
    """

    name: str
    operands: tuple[Type, ...]
    results: tuple[Type, ...]
    ir: str
    cuda: str = ""
    declarations: tuple[str, ...] = ()

    @property
    def inputs(self) -> list[tuple[str, Type]]:
        return list(zip("abc", self.operands, strict=False))

    @property
    def outputs(self) -> list[tuple[str, Type]]:
        return list(zip("rs", self.results, strict=False))


IR_TARGET = f'"target-cpu"="{TARGET.processor}" "target-features"="{TARGET.features}"'
IR_PRELUDE = """\
target triple = "nvptx64-nvidia-cuda"
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
"""

IR_THREAD_INDEX = """\
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %ntid = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %first = mul i32 %block, %ntid
  %thread32 = add i32 %first, %tid
  %thread = zext i32 %thread32 to i64"""

CUDA_PRELUDE = """\
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;
extern "C" __device__ float __nv_powif(float, int);
extern "C" __device__ double __nv_powi(double, int);
#define KERNEL extern "C" __global__ void
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)
template <class To, class From> __device__ To bit_cast(From from) {
  To to;
  memcpy(&to, &from, sizeof to);
  return to;
}
"""


def _ir_parameters(op: Operation) -> str:
    results = [f"ptr noalias %{name}.array" for name, _ in op.outputs]
    operands = [f"ptr noalias readonly %{name}.array" for name, _ in op.inputs]
    return ", ".join(results + operands)


def _ir_access(name: str, ty: Type, slot: str, index: str) -> str:
    return f"  {slot} = getelementptr inbounds {ty.ir}, ptr %{name}.array, i64 {index}"


def _ir_map(op: Operation) -> Iterable[str]:
    yield f"define ptx_kernel void @map_{op.name}({_ir_parameters(op)}, i32 %count) #0 {{"
    yield IR_THREAD_INDEX
    yield "  %inside = icmp ult i32 %thread32, %count"
    yield "  br i1 %inside, label %work, label %done\nwork:"
    for name, ty in op.inputs:
        yield _ir_access(name, ty, f"%{name}.slot", "%thread")
        yield f"  %{name} = load {ty.ir}, ptr %{name}.slot"
    yield op.ir
    for name, ty in op.outputs:
        yield _ir_access(name, ty, f"%{name}.slot", "%thread")
        yield f"  store {ty.ir} %{name}, ptr %{name}.slot"
    yield "  br label %done\ndone:\n  ret void\n}"


def _ir_checksum(ty: Type) -> str:
    return ty.ir if ty in SUMMED else f"i{ty.bits}"


def _ir_loop(op: Operation) -> Iterable[str]:
    yield f"define ptx_kernel void @loop_{op.name}({_ir_parameters(op)}) #0 {{\nentry:"
    yield IR_THREAD_INDEX
    yield f"  %loop.end = add i32 %thread32, {TRIPS * WARP}"
    yield "  br label %loop\nloop:"
    yield "  %loop.position = phi i32 [ %thread32, %entry ], [ %loop.next, %loop ]"
    for name, ty in op.outputs:
        incoming = f"[ zeroinitializer, %entry ], [ %loop.{name}.sum, %loop ]"
        yield f"  %loop.{name}.before = phi {_ir_checksum(ty)} {incoming}"
    yield f"  %loop.wrapped = and i32 %loop.position, {TABLE_SIZE - 1}"
    yield "  %loop.index = zext i32 %loop.wrapped to i64"
    for name, ty in op.inputs:
        yield _ir_access(name, ty, f"%{name}.slot", "%loop.index")
        yield f"  %{name} = load {ty.ir}, ptr %{name}.slot"
    yield op.ir
    for name, ty in op.outputs:
        own, checksum = f"%loop.{name}", _ir_checksum(ty)
        combine = "fadd" if ty in SUMMED else "xor"
        yield f"  {own}.bits = bitcast {ty.ir} %{name} to {checksum}"
        yield f"  {own}.sum = {combine} {checksum} {own}.before, {own}.bits"
    yield f"  %loop.next = add i32 %loop.position, {WARP}"
    yield "  %loop.more = icmp ne i32 %loop.next, %loop.end"
    yield "  br i1 %loop.more, label %loop, label %done\ndone:"
    for name, ty in op.outputs:
        yield _ir_access(name, ty, f"%{name}.slot", "%thread")
        yield f"  store {_ir_checksum(ty)} %loop.{name}.sum, ptr %{name}.slot"
    yield "  ret void\n}"


def _cuda_parameters(op: Operation) -> str:
    results = [f"u{ty.bits} *__restrict__ {name}s" for name, ty in op.outputs]
    operands = [f"const {ty.cuda} *__restrict__ {name}s" for name, ty in op.inputs]
    return ", ".join(results + operands)


def _cuda_evaluation(op: Operation, index: str) -> Iterable[str]:
    yield from (f"  {ty.cuda} {name} = {name}s[{index}];" for name, ty in op.inputs)
    yield from (f"  {ty.cuda} {name};" for name, ty in op.outputs)
    yield f"  {op.cuda}"


def _cuda_map(op: Operation) -> Iterable[str]:
    yield f"KERNEL map_{op.name}({_cuda_parameters(op)}, u32 count) {{"
    yield "  if (THREAD >= count) return;"
    yield from _cuda_evaluation(op, "THREAD")
    for name, ty in op.outputs:
        yield f"  {name}s[THREAD] = bit_cast<u{ty.bits}>({name});"
    yield "}"


def _cuda_loop(op: Operation) -> Iterable[str]:
    yield f"KERNEL loop_{op.name}({_cuda_parameters(op)}) {{"
    for name, ty in op.outputs:
        yield f"  {ty.cuda if ty in SUMMED else f'u{ty.bits}'} {name}_sum = 0;"
    yield f"  u32 position = THREAD, end = position + {TRIPS * WARP};"
    yield "  do {"
    yield from _cuda_evaluation(op, f"position & {TABLE_SIZE - 1}")
    for name, ty in op.outputs:
        xor = f"^= bit_cast<u{ty.bits}>({name})"
        yield f"  {name}_sum {f'+= {name}' if ty in SUMMED else xor};"
    yield f"  }} while ((position += {WARP}) != end);"
    for name, ty in op.outputs:
        yield f"  {name}s[THREAD] = bit_cast<u{ty.bits}>({name}_sum);"
    yield "}"


def program_of(
    name: str,
    route: Route,
    operations: Iterable[Operation],
    *,
    timed: bool = False,
    attributes: str = "",
) -> Program:
    """One program with each operation's `map` kernel and, if `timed`, its `loop`.

    Every kernel in IR gets `attributes`.
    """
    unique = {op.name: op for op in operations}.values()
    if route is Route.NVCC:
        lines = [CUDA_PRELUDE]
        writers = [_cuda_map, _cuda_loop] if timed else [_cuda_map]
    else:
        declarations = {line for op in unique for line in op.declarations}
        lines = [IR_PRELUDE, *sorted(declarations)]
        lines.append(f"attributes #0 = {{ {IR_TARGET} {attributes} }}")
        writers = [_ir_map, _ir_loop] if timed else [_ir_map]
    lines += [line for op in unique for write in writers for line in write(op)]
    return Program(name, route, "\n".join(lines) + "\n")
