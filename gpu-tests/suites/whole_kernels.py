"""Three whole kernels, memory traffic included, against nvcc."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from harness import cuda, device
from harness.benchmark import Measurement
from harness.cubin import sass_sizes
from harness.program import Route, program_from
from harness.types import DOUBLE, FLOAT, HALF, Array, Format

PROGRAMS = [
    program_from("whole.ll", Route.PLUGIN),
    program_from("whole.cu", Route.NVCC),
]
CHECKED = 256


@dataclass(frozen=True)
class Workload:
    """The output is shaped like the first input. `expected` is how it starts."""

    threads: int
    inputs: list[Array]
    expected: Array
    scalars: tuple[np.uint32, ...] = ()


def _black_scholes() -> Workload:
    threads, random = 1 << 24, np.random.default_rng(1)
    ranges = (50, 150), (50, 150), (0.25, 4)
    inputs = [random.uniform(low, high, threads) for low, high in ranges]
    spot, strike, years = (column[:CHECKED] for column in inputs)
    spread = 0.25 * np.sqrt(years)
    d1 = (np.log(spot / strike) + 0.09375 * years) / spread
    normal = np.vectorize(lambda d: math.erfc(-d / math.sqrt(2)) / 2)
    cost = strike * np.exp(-0.0625 * years) * normal(d1 - spread)
    return Workload(threads, inputs, spot * normal(d1) - cost)


def _gelu() -> Workload:
    threads = 1 << 24
    pattern = np.random.default_rng(1).uniform(-4, 4, 1 << 20).astype(np.float16)
    x = pattern[:CHECKED].astype(np.float64)
    expected = x / 2 * (1 + np.tanh(0.797885 * x + 0.035677 * x**3))
    return Workload(threads, [np.tile(pattern, threads * 8 // pattern.size)], expected)


def _n_body() -> Workload:
    threads, sources = 1 << 19, 2048
    bodies = np.random.default_rng(1).uniform(0, 1, (threads, 4)).astype(np.float32)
    offsets = bodies[None, :sources, :3].astype(np.float64) - bodies[:CHECKED, None, :3]
    forces = bodies[:sources, 3] * (0.015625 + (offsets**2).sum(axis=2)) ** -1.5
    expected = np.pad((forces[:, :, None] * offsets).sum(axis=1), ((0, 0), (0, 1)))
    return Workload(threads, [bodies], expected.ravel(), (np.uint32(sources),))


@dataclass(frozen=True)
class WholeKernel:
    """Its error is in ULP of the largest result, against NumPy in double precision."""

    name: str
    fmt: Format
    workload: Callable[[], Workload]
    group: str = "Whole kernels"

    def measure(self) -> list[Measurement]:
        work = self.workload()
        arguments = (*map(device.upload, work.inputs), *work.scalars)
        outputs = [device.allocate(work.inputs[0].nbytes) for _ in PROGRAMS]
        times = cuda.median_seconds(
            [
                functools.partial(
                    device.launch, p, self.name, work.threads, out, *arguments
                )
                for p, out in zip(PROGRAMS, outputs, strict=True)
            ]
        )
        ulp = self.fmt.ulp(np.abs(work.expected).max())
        measurements = []
        for program, seconds, output in zip(PROGRAMS, times, outputs, strict=True):
            start = output.view(self.fmt.storage)[: work.expected.size].get()
            error = float(np.abs(self.fmt.decode(start) - work.expected).max() / ulp)
            local = cuda.local_bytes(program, self.name)
            sass = sass_sizes(program)[self.name]
            measurements.append(Measurement(seconds, error, sass, local))
        return measurements


BENCHMARKS = [
    WholeKernel("black_scholes", DOUBLE, _black_scholes),
    WholeKernel("gelu", HALF, _gelu),
    WholeKernel("n_body", FLOAT, _n_body),
]
