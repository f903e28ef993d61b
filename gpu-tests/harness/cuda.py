"""An NVIDIA GPU: loads, launches and times kernels through CuPy."""

import contextlib
import functools
import importlib
import statistics
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from harness.cubin import assemble
from harness.program import Program
from harness.types import Array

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


def upload(data: Array) -> Any:
    return cupy().asarray(data)


def download(buffer: Any) -> Array:
    data: Array = buffer.get()
    return data


def launch(
    program: Program, kernel: str, blocks: int, block_size: int, *arguments: Any
) -> None:
    _module(program).get_function(kernel)((blocks,), (block_size,), arguments)


@contextlib.contextmanager
def stack_limit(size: int) -> Iterator[None]:
    """Gives this many bytes to each thread of a kernel whose stack has no bound."""
    runtime = cupy().cuda.runtime
    default = runtime.deviceGetLimit(runtime.cudaLimitStackSize)
    runtime.deviceSetLimit(runtime.cudaLimitStackSize, size)
    yield
    runtime.deviceSetLimit(runtime.cudaLimitStackSize, default)


def local_bytes(program: Program, kernel: str) -> int:
    return int(_module(program).get_function(kernel).local_size_bytes)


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
