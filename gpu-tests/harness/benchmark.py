"""Times two builds of one kernel against each other."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from harness import cuda, device
from harness.cubin import sass_sizes
from harness.kernels import SUMMED, TABLE_SIZE, TRIPS, WARP, Operation
from harness.program import Program
from harness.types import Array, Format, Type

THREADS = 1 << 20


@dataclass(frozen=True)
class Measurement:
    seconds: float
    error: float
    sass: int
    local_bytes: int


class Benchmark(Protocol):
    """A row of the report. Each group has its own table and geometric mean."""

    @property
    def name(self) -> str: ...

    @property
    def group(self) -> str: ...

    def measure(self) -> Sequence[Measurement]:
        """Ours, then the baseline."""


def _checksums(ty: Type, results: Array) -> Array:
    """The bytes that the first warp of a `loop` kernel stores, given each result."""
    visited = np.arange(TRIPS * WARP).reshape(TRIPS, WARP) % TABLE_SIZE
    if isinstance(ty, Format) and ty in SUMMED:
        total = np.zeros(WARP, ty.storage)
        for terms in ty.decode(results[visited]):
            total = ty.encode(ty.decode(total) + terms)
        return total.view(np.uint8)
    entries = results.view(np.uint8).reshape(TABLE_SIZE, -1)
    checksums: Array = np.bitwise_xor.reduce(entries[visited]).ravel()
    return checksums


@dataclass(frozen=True)
class LoopBenchmark:
    """The `loop` kernel of `operation` in two programs that were built `timed`.

    `tables` gives TABLE_SIZE values of each operand. `error` gives the worst error of
    the first result, from that result and the tables.
    """

    name: str
    group: str
    operation: Operation
    programs: tuple[Program, Program]
    tables: Callable[[], Sequence[Array]]
    error: Callable[[Array, Sequence[Array]], float]

    def measure(self) -> list[Measurement]:
        op, tables = self.operation, self.tables()
        if tables[0].nbytes * 8 != TABLE_SIZE * op.operands[0].bits:
            raise ValueError(f"{self.name}: a table must have {TABLE_SIZE} entries")
        on_device = [device.upload(table) for table in tables]
        sums = [
            [device.allocate(THREADS * ty.bits // 8) for ty in op.results]
            for _ in self.programs
        ]
        times = cuda.median_seconds(
            [
                functools.partial(
                    device.launch, program, f"loop_{op.name}", THREADS, *out, *on_device
                )
                for program, out in zip(self.programs, sums, strict=True)
            ]
        )
        measurements = []
        for program, seconds, out in zip(self.programs, times, sums, strict=True):
            results = device.apply(program, op, *tables)[0]
            # Ties the error to the timed code, and shows that no work was skipped.
            expected = _checksums(op.results[0], results)
            if not np.array_equal(out[0][: expected.size].get(), expected):
                raise AssertionError(f"{self.name}: wrong checksum by {program.route}")
            measurements.append(
                Measurement(
                    seconds,
                    self.error(results, tables),
                    sass_sizes(program)[f"map_{op.name}"],
                    cuda.local_bytes(program, f"map_{op.name}"),
                )
            )
        return measurements
