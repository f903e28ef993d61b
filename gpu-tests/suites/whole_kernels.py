"""Whole CUDA kernels, each from one source: clang with the plugin, against nvcc."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from harness import cuda, device
from harness.benchmark import Measurement
from harness.cubin import sass_sizes
from harness.program import GPU_TESTS, Program, Route
from harness.types import Array
from numpy import float32 as f32
from numpy import float64 as f64
from numpy import int32 as i32
from numpy import int64 as i64
from numpy import uint8 as u8
from numpy import uint32 as u32
from numpy import uint64 as u64

SOURCES = GPU_TESTS / "kernels" / "whole"
PRELUDE = (SOURCES / "prelude.h").read_text(encoding="utf-8")
K, M = 1 << 10, 1 << 20


@dataclass(frozen=True)
class Random:
    """An array of numbers from `low` up to `high`, which is excluded."""

    dtype: type[np.generic]
    count: int
    low: float = 0
    high: float = 1

    def upload(self, random: np.random.Generator) -> Any:
        # A prime period is quick to draw, and lines up with no row.
        period = random.uniform(self.low, self.high, min(self.count, 1_000_003))
        return device.upload(np.resize(period.astype(self.dtype), self.count))


@dataclass(frozen=True)
class Kernel:
    """Its first parameter is an array of `results` numbers, or one for each thread."""

    name: str
    threads: int
    dtype: type[np.generic]
    arguments: Sequence[Random | np.generic]
    results: int = 0

    @property
    def is_exact(self) -> bool:
        return np.issubdtype(self.dtype, np.integer)


# fmt: off
KERNELS = {
    "simulation": [
        Kernel("n_body", 256 * K, f32, [Random(f32, M), i32(2 * K)], M),
        Kernel("screened_potential", 256 * K, f32, [Random(f32, M), i32(8), f32(2)]),
        Kernel("heat_stencil", 256 * K, f64,
               [Random(f64, 16 * M), i32(512), i32(64), f64(0.1)], 16 * M),
        Kernel("advection", 16 * M, f64,
               [Random(f64, 16 * M, -1, 1), i32(16 * M), f64(0.1), f64(0.01)]),
        Kernel("neuron_gates", M, f32, [Random(f32, M, -30, 20), i32(50), f32(0.01)]),
        Kernel("reaction_rates", 8 * M, f64, [Random(f64, 8 * M, 300, 3000)]),
        Kernel("black_scholes", 16 * M, f64,
               [Random(f64, 16 * M, 50, 150), Random(f64, 16 * M, 50, 150),
                Random(f64, 16 * M, 0.25, 4)]),
        Kernel("periodogram", 256 * K, f32,
               [Random(f32, K, 0, 30), Random(f32, K, -1, 1), i32(K), f32(4e-5)]),
        Kernel("rugged_maximum", 4 * M, f32, [Random(f32, 40 * M), i32(10)], 16 * K),
    ],
    "images": [
        Kernel("bilateral_filter", 4 * M, f32,
               [Random(f32, 4 * M), i32(2 * K), f32(18), f32(0.3)]),
        Kernel("gabor_bank", 4 * M, f64, [i32(2 * K), i32(6), f64(700)]),
        Kernel("convolution", M, f32,
               [Random(f32, 17 * M), Random(f32, K, -1, 1), i32(K), i32(16), i32(7)]),
        Kernel("resample", 4 * M, f32,
               [Random(u8, 8 * M, 0, 256), i32(2 * K), i32(900), i32(8)], 32 * M),
        Kernel("local_entropy", 4 * M, f32, [Random(u8, 4 * M, 0, 256), i32(2 * K)]),
        Kernel("escape_time", 4 * M, i32, [i32(2 * K), i32(500)]),
        Kernel("ray_spheres", M, f32, [Random(f32, K, 0.1, 1), i32(K), i32(200)]),
    ],
    "learning": [
        Kernel("gelu", 2 * M, f32,
               [Random(f32, 32 * M, -4, 4), Random(f32, 4 * K), i32(4 * K)], 32 * M),
        Kernel("softmax", 256 * K, f32,
               [Random(f32, 25 * M, -8, 8), i32(100), i32(256 * K)], 25 * M),
        Kernel("rms_norm", 2 * M, f32, [Random(f32, 32 * M, -1, 1), i32(4 * K)], 32 * M),
        Kernel("adam", M, f32,
               [Random(f32, M, 1, 2), i32(50), f32(0.9), f32(0.999), i32(0)]),
        Kernel("average_pool", 8 * M, f32,
               [Random(f32, 32 * M), i32(K), i32(32), i32(5), i32(2), i32(0)]),
        Kernel("unfold_patches", M, f32,
               [Random(f32, 4 * M), i64(36 * M), i32(512), i32(3)], 36 * M),
        Kernel("shuffle_channels", 24 * M, f32, [Random(f32, 24 * M), i32(96), i32(3)]),
    ],
    "discrete": [
        Kernel("hash_keys", 256 * K, u64, [Random(u8, 64 * M, 0, 256), i32(251)]),
        Kernel("sobol_points", M, u32,
               [Random(u32, K, 0, 1 << 32), i32(M), i32(32)], 32 * M),
        Kernel("shortest_paths", M, i32, [Random(i32, M, 1, 10000), i32(K)]),
        Kernel("edit_distance", 256 * K, i32,
               [Random(u8, 6 * M, 0, 26), Random(u8, K, 0, 26), i32(100)]),
        Kernel("cheapest_descent", 256 * K, i32,
               [Random(i32, 32 * M, 0, 10), i32(128), i32(256 * K)]),
        Kernel("modular_power", 4 * M, u64,
               [Random(u32, 4 * M, 0, 1 << 32), u32(1_000_000_007), u64(4_294_967_291)]),
    ],
}
# fmt: on


def _program(topic: str, route: Route) -> Program:
    source = (SOURCES / f"{topic}.cu").read_text(encoding="utf-8")
    return Program(topic, route, PRELUDE + source)


def _difference(kernel: Kernel, results: Array, baseline: Array) -> float:
    """How many integers differ, or the largest difference in ULP of the largest result."""
    if kernel.is_exact:
        return float(np.count_nonzero(results != baseline))
    return float(np.abs(results - baseline).max() / np.spacing(np.abs(baseline).max()))


@dataclass(frozen=True)
class WholeKernel:
    """Its error is the difference from the baseline's results."""

    kernel: Kernel
    group: str
    programs: tuple[Program, Program]

    @property
    def name(self) -> str:
        return self.kernel.name

    def measure(self) -> list[Measurement]:
        kernel, random = self.kernel, np.random.default_rng(1)
        arguments = [
            argument.upload(random) if isinstance(argument, Random) else argument
            for argument in kernel.arguments
        ]
        size = (kernel.results or kernel.threads) * np.dtype(kernel.dtype).itemsize
        outputs = [device.allocate(size) for _ in self.programs]
        times = cuda.median_seconds(
            [
                functools.partial(
                    device.launch, p, kernel.name, kernel.threads, out, *arguments
                )
                for p, out in zip(self.programs, outputs, strict=True)
            ]
        )
        results = [device.download(output).view(kernel.dtype) for output in outputs]
        baseline = results[1]
        if not np.isfinite(baseline).all() or baseline.min() == baseline.max():
            raise AssertionError(f"{kernel.name}: the baseline's results show nothing")
        return [
            Measurement(
                seconds,
                _difference(kernel, result, baseline),
                sass_sizes(program)[kernel.name],
                cuda.local_bytes(program, kernel.name),
            )
            for program, seconds, result in zip(
                self.programs, times, results, strict=True
            )
        ]


def _against(baseline: Route, group: str) -> list[WholeKernel]:
    return [
        WholeKernel(kernel, group, (ours, _program(topic, baseline)))
        for topic, kernels in KERNELS.items()
        for ours in [_program(topic, Route.CLANG_PLUGIN)]
        for kernel in kernels
    ]


AGAINST_NVCC = _against(Route.NVCC, "Whole kernels, against nvcc")
BENCHMARKS = AGAINST_NVCC + _against(Route.CLANG, "Whole kernels, against stock clang")
PROGRAMS = {program for benchmark in BENCHMARKS for program in benchmark.programs}
