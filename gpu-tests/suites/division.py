"""Division by a constant, by a loop invariant and in general, in a plain loop.

`check_NAME(results, dividends, divisors, trips)` gives each thread a row of dividends.
`time_NAME(checksums, dividends, divisors, trips)` runs over a table, and stores the
exclusive or of the results. Either loads a divisor before the loop, or in it.
"""

import functools
from dataclasses import dataclass

import numpy as np
from harness import cuda, device
from harness.benchmark import THREADS, Measurement
from harness.cubin import sass_sizes
from harness.kernels import (
    CUDA_PRELUDE,
    IR_PRELUDE,
    IR_TARGET,
    IR_THREAD_INDEX,
    TABLE_SIZE,
    WARP,
)
from harness.program import Program, Route
from harness.types import DOUBLE, FLOAT, I32, I64, Array, Type

TRIPS = 1021
CONSTANT = 1.7
DIVISORS = ("constant", "invariant", "varying")


@dataclass(frozen=True)
class Division:
    opcode: str
    ty: Type
    divisor: str
    """One of DIVISORS."""

    @property
    def name(self) -> str:
        return f"{self.opcode}_{self.ty.suffix}_{self.divisor}"

    @property
    def dtype(self) -> np.dtype[np.generic]:
        kind = {"f": "f", "s": "i", "u": "u"}[self.opcode[0]]
        return np.dtype(f"{kind}{self.ty.bits // 8}")

    @property
    def constant(self) -> float:
        return float(np.array(CONSTANT, self.dtype))

    def reference(self, n: Array, d: Array) -> Array:
        """NumPy's `fmod` truncates, as C does."""
        result: Array
        if self.opcode == "fdiv":
            result = n / (self.constant if self.divisor == "constant" else d)
        elif self.opcode.endswith("rem"):
            result = np.fmod(n, d)
        else:
            result = (n - np.fmod(n, d)) // d
        return result


def _ir_kernel(division: Division, timed: bool) -> str:
    ty, bits = division.ty.ir, f"i{division.ty.bits}"

    def access(array: str, index: str) -> str:
        return f"%{array}.slot = getelementptr {ty}, ptr %{array}, i64 {index}"

    def load(value: str, array: str, index: str) -> str:
        return f"{access(array, index)}\n  {value} = load {ty}, ptr %{array}.slot"

    before, inside, d = "", "", "%d"
    if division.divisor == "constant":
        d = f"0x{np.float64(division.constant).view(np.uint64):016X}"
    elif division.divisor == "invariant":
        before = load(d, "divisors", "0" if timed else "%thread")
    else:
        inside = load(d, "divisors", "%index")
    if timed:
        start, step, mask = "add i32 %thread32, 0", WARP, TABLE_SIZE - 1
        each = ""
        last = f"{access('results', '%thread')}\n  store {bits} %sum, ptr %results.slot"
    else:
        start, step, mask = "mul i32 %thread32, %trips", 1, -1
        each = f"{access('results', '%index')}\n  store {ty} %q, ptr %results.slot"
        last = ""
    return f"""
define ptx_kernel void @{"time" if timed else "check"}_{division.name}(
    ptr noalias %results, ptr noalias readonly %dividends,
    ptr noalias readonly %divisors, i32 %trips) #0 {{
entry:
{IR_THREAD_INDEX}
  %start = {start}
  {before}
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %old = phi {bits} [ 0, %entry ], [ %sum, %loop ]
  %offset = mul i32 %trip, {step}
  %position = add i32 %start, %offset
  %wrapped = and i32 %position, {mask}
  %index = zext i32 %wrapped to i64
  {load("%n", "dividends", "%index")}
  {inside}
  %q = {division.opcode} {ty} %n, {d}
  {each}
  %bits = bitcast {ty} %q to {bits}
  %sum = xor {bits} %old, %bits
  %next = add nuw nsw i32 %trip, 1
  %more = icmp slt i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  {last}
  ret void
}}
"""


def _cuda_kernel(division: Division) -> str:
    bits = f"u{division.ty.bits}"
    ty = bits if division.opcode[0] == "u" else division.ty.cuda
    d = {
        "constant": f"({ty}){CONSTANT}",
        "invariant": "invariant",
        "varying": "divisors[index]",
    }[division.divisor]
    operator = "%" if division.opcode.endswith("rem") else "/"
    return f"""
KERNEL time_{division.name}({bits} *__restrict__ results,
    const {ty} *__restrict__ dividends, const {ty} *__restrict__ divisors, int trips) {{
  {ty} invariant = divisors[0];
  {bits} sum = 0;
  for (int trip = 0; trip < trips; trip++) {{
    size_t index = (THREAD + trip * {WARP}) & {TABLE_SIZE - 1};
    sum ^= bit_cast<{bits}>(dividends[index] {operator} {d});
  }}
  results[THREAD] = sum;
}}
"""


def _program(
    name: str, divisions: list[Division], timed: bool = False, attributes: str = ""
) -> Program:
    kernels = "".join(_ir_kernel(division, timed) for division in divisions)
    group = f"attributes #0 = {{ {IR_TARGET} {attributes} }}\n"
    return Program(name, Route.PLUGIN, IR_PRELUDE + group + kernels)


FLOATING = [Division("fdiv", ty, by) for ty in (FLOAT, DOUBLE) for by in DIVISORS[:2]]
INTEGER = [
    Division(opcode, ty, by)
    for ty, by in ((I32, "invariant"), (I64, "invariant"), (I64, "varying"))
    for opcode in ("udiv", "urem", "sdiv", "srem")
]
FLUSHED = [division for division in FLOATING if division.ty is FLOAT]
CHECKING = _program("division", FLOATING + INTEGER)
FLUSHING = _program(
    "division-flushing",
    FLUSHED,
    attributes='"denormal-fp-math-f32"="preserve-sign,preserve-sign"',
)
_TIMED = FLOATING + [division for division in INTEGER if division.opcode != "srem"]
_OURS = _program("division-speed", _TIMED, timed=True)
_NVCC = Program(
    "division-speed", Route.NVCC, CUDA_PRELUDE + "".join(map(_cuda_kernel, _TIMED))
)
PROGRAMS = [CHECKING, FLUSHING, _OURS, _NVCC]


@dataclass(frozen=True)
class DivisionBenchmark:
    division: Division
    variant: str = ""
    """With "small", integers are below 2^31. With "zeros", half of the dividends are 0."""
    group: str = "Division"

    @property
    def name(self) -> str:
        return f"{self.division.name.replace('_', ' ')} {self.variant}".strip()

    def _tables(self) -> list[Array]:
        random, dtype = np.random.default_rng(1), self.division.dtype
        if dtype.kind == "f":
            n, d = random.uniform(0.5, 1000, (2, TABLE_SIZE)).astype(dtype)
        else:
            n = np.frombuffer(random.bytes(TABLE_SIZE * dtype.itemsize), dtype)
            d = random.integers(2, 1 << dtype.itemsize * 4 - 1, TABLE_SIZE).astype(
                dtype
            )
        if self.variant == "small":
            n = n & 0x7FFF_FFFF
        if self.variant == "zeros":
            n = np.where(random.random(TABLE_SIZE) < 0.5, n, 0)
        return [n, d]

    def measure(self) -> list[Measurement]:
        division, programs = self.division, (_OURS, _NVCC)
        kernel, storage = f"time_{division.name}", division.ty.storage
        n, d = self._tables()
        arguments = (device.upload(n), device.upload(d), np.int32(TRIPS))
        sums = [device.allocate(THREADS * storage.itemsize) for _ in programs]
        times = cuda.median_seconds(
            [
                functools.partial(
                    device.launch, program, kernel, THREADS, out, *arguments
                )
                for program, out in zip(programs, sums, strict=True)
            ]
        )
        results = division.reference(n, d if division.divisor == "varying" else d[0])
        visited = (np.arange(WARP) + WARP * np.arange(TRIPS)[:, None]) % TABLE_SIZE
        expected = np.bitwise_xor.reduce(results.view(storage)[visited])
        for program, out in zip(programs, sums, strict=True):
            if not np.array_equal(device.download(out).view(storage)[:WARP], expected):
                raise AssertionError(f"{self.name}: wrong checksum by {program.route}")
        return [
            Measurement(
                seconds,
                0,
                sass_sizes(program)[kernel],
                cuda.local_bytes(program, kernel),
            )
            for program, seconds in zip(programs, times, strict=True)
        ]


BENCHMARKS = [
    *map(DivisionBenchmark, _TIMED),
    *(DivisionBenchmark(Division("udiv", I64, by), "small") for by in DIVISORS[1:]),
    *(
        DivisionBenchmark(Division("fdiv", ty, "invariant"), "zeros")
        for ty in (FLOAT, DOUBLE)
    ),
]
