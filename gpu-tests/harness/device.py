"""The run step: loads, launches and times kernels through CuPy."""

import functools
import importlib
import statistics
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from harness.cubin import assemble
from harness.kernels import Operation
from harness.program import Program
from harness.types import Array

BLOCK = 256
POISON = 0xA5
TIMING_ROUNDS = 15


@functools.cache
def cupy() -> Any:
    """Imported late, so that the build step and a skipped test run do not need it."""
    return importlib.import_module("cupy")


@functools.cache
def missing_gpu() -> str | None:
    """Why kernels cannot run here, or None if they can."""
    try:
        cupy().cuda.runtime.getDeviceCount()
    except (ImportError, RuntimeError) as error:
        return f"needs CuPy and an NVIDIA GPU: {error}"
    return None


def card() -> str:
    return str(cupy().cuda.runtime.getDeviceProperties(0)["name"].decode())


@functools.cache
def _module(program: Program) -> Any:
    return cupy().RawModule(path=str(assemble(program)))


def upload(array: Array) -> Any:
    return cupy().asarray(np.ascontiguousarray(array).view(np.uint8))


def allocate(size: int) -> Any:
    """Poisoned bytes, so that a result that is never written does not pass."""
    return upload(np.full(size, POISON, np.uint8))


def launch(program: Program, kernel: str, threads: int, *arguments: Any) -> None:
    blocks = -(-threads // BLOCK)
    _module(program).get_function(kernel)((blocks,), (BLOCK,), arguments)


def local_bytes(program: Program, kernel: str) -> int:
    return int(_module(program).get_function(kernel).local_size_bytes)


def apply(program: Program, op: Operation, *operands: Array) -> list[Array]:
    """Runs the `map` kernel of `op`. Returns the bit patterns of each result."""
    count = operands[0].nbytes * 8 // op.operands[0].bits
    results = [allocate(count * ty.bits // 8) for ty in op.results]
    arguments = (*results, *map(upload, operands), np.uint32(count))
    launch(program, f"map_{op.name}", count, *arguments)
    return [
        result.get().view(ty.storage)
        for result, ty in zip(results, op.results, strict=True)
    ]


def median_seconds(launches: Sequence[Callable[[], None]]) -> list[float]:
    """Times the launches in turns, so that a drifting clock treats all alike."""
    cuda = cupy().cuda
    marks = [cuda.Event() for _ in range(TIMING_ROUNDS * len(launches) + 1)]
    for start in (*launches, *launches):
        start()
    marks[0].record()
    for mark, start in zip(marks[1:], list(launches) * TIMING_ROUNDS, strict=True):
        start()
        mark.record()
    marks[-1].synchronize()
    times = list(map(cuda.get_elapsed_time, marks, marks[1:]))
    turn = len(launches)
    return [statistics.median(times[first::turn]) / 1000 for first in range(turn)]
