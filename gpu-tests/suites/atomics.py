"""Read-modify-write atomics under contention, and what ordering and scope cost."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from harness import cuda, device
from harness.benchmark import Measurement
from harness.cubin import sass_sizes
from harness.program import Program, Route
from harness.target import TARGET
from harness.types import BFLOAT, DOUBLE, FLOAT, HALF, I16, I32, I64, Type

I8 = Type("i8", "i8", "char", 8)
INTEGER_OPERATIONS = (
    *("xchg", "add", "sub", "and", "nand", "or", "xor"),
    *("min", "max", "umin", "umax", "uinc_wrap", "udec_wrap", "cmpxchg"),
)


@dataclass(frozen=True)
class Atomic:
    """Thread t applies operand t to cell t & mask, and stores what it found there.

    `cmpxchg` replaces a cell that equals its operand by the next integer.
    """

    operation: str
    ty: Type
    ordering: str = "monotonic"
    scope: str = ""
    # The pass writes the instructions of this processor, which a newer one runs too.
    processor: str = ""

    @property
    def name(self) -> str:
        words = (self.operation, self.ty.suffix, self.ordering, self.scope)
        return "_".join(word for word in (*words, self.processor) if word)

    def kernel(self) -> str:
        ty, how = self.ty.ir, f'syncscope("{self.scope}") {self.ordering}'
        if self.operation == "cmpxchg":
            access = f"""%next = add {ty} %x, 1
  %pair = cmpxchg ptr %cell, {ty} %x, {ty} %next {how} monotonic
  %old = extractvalue {{ {ty}, i1 }} %pair, 0"""
        else:
            access = f"%old = atomicrmw {self.operation} ptr %cell, {ty} %x {how}"
        attribute = f'"target-cpu"="{self.processor}"' if self.processor else ""
        return f"""
define ptx_kernel void @{self.name}(ptr %cells, ptr %operands, ptr %found, i32 %mask) {attribute} {{
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %first = mul i32 %block, %size
  %thread = add i32 %first, %lane
  %index = and i32 %thread, %mask
  %cell = getelementptr {ty}, ptr %cells, i32 %index
  %in = getelementptr {ty}, ptr %operands, i32 %thread
  %x = load {ty}, ptr %in
  {access}
  %out = getelementptr {ty}, ptr %found, i32 %thread
  store {ty} %old, ptr %out
  ret void
}}
"""


def _program(name: str, route: Route, atomics: Iterable[Atomic]) -> Program:
    registers = ("tid", "ctaid", "ntid")
    parts = [
        'target triple = "nvptx64-nvidia-cuda"',
        *(f"declare i32 @llvm.nvvm.read.ptx.sreg.{name}.x()" for name in registers),
        *(atomic.kernel() for atomic in atomics),
    ]
    return Program(name, route, "\n".join(parts))


ATOMICS = [
    *(Atomic(op, ty) for op in INTEGER_OPERATIONS for ty in (I8, I16, I32, I64)),
    *(Atomic("fadd", ty) for ty in (HALF, BFLOAT, FLOAT, DOUBLE)),
    *(Atomic(op, ty) for op in ("fsub", "fmax") for ty in (FLOAT, DOUBLE)),
    *(
        Atomic(op, ty, ordering, scope, processor)
        for op, ty in (("add", I32), ("cmpxchg", I8), ("fadd", FLOAT))
        for ordering, scope in (("seq_cst", ""), ("acq_rel", "device"))
        for processor in ([""] if TARGET.is_amd else ["", "sm_60", "sm_52"])
    ),
]
VALUES = _program("atomics", Route.PLUGIN, ATOMICS)

TIMED = [
    Atomic("add", I32),
    Atomic("add", I32, "seq_cst"),
    Atomic("add", I32, "seq_cst", "device"),
    Atomic("add", I32, "acq_rel"),
    Atomic("fadd", FLOAT),
    Atomic("fadd", FLOAT, "monotonic", "device"),
]
COMPARED = [
    _program("timed-atomics", route, TIMED)
    for route in (Route.PLUGIN, Route.RELAXED_ATOMICS)
]
PROGRAMS = [VALUES, *COMPARED]
THREADS = 1 << 22


@dataclass(frozen=True)
class Histogram:
    """Every thread adds one. The error is the largest miscount."""

    atomic: Atomic
    cells: int
    group: str = "Atomics, against relaxed-atomics"

    @property
    def name(self) -> str:
        return f"{self.atomic.name.replace('_', ' ')}, {self.cells} cells"

    def measure(self) -> list[Measurement]:
        kernel = self.atomic.name
        dtype = np.float32 if self.atomic.ty is FLOAT else np.int32
        ones = device.upload(np.ones(THREADS, dtype))
        rest = (ones, device.allocate(4 * THREADS), np.uint32(self.cells - 1))

        def launcher(program: Program) -> functools.partial[None]:
            cells = device.upload(np.zeros(self.cells, dtype))
            return functools.partial(
                device.launch, program, kernel, THREADS, cells, *rest
            )

        times = cuda.median_seconds([launcher(program) for program in COMPARED])
        measurements = []
        for program, seconds in zip(COMPARED, times, strict=True):
            (launch := launcher(program))()
            counts = device.download(launch.args[3]).view(dtype)
            error = float(np.abs(counts - THREADS // self.cells).max())
            local = cuda.local_bytes(program, kernel)
            measurements.append(
                Measurement(seconds, error, sass_sizes(program)[kernel], local)
            )
        return measurements


BENCHMARKS = [Histogram(atomic, cells) for atomic in TIMED for cells in (1, 1 << 16)]
