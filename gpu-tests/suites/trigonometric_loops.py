"""Sums of sines, cosines and tangents: the plugin against clang, which links libdevice first."""

import itertools

from harness.program import Program, Route
from numpy import float32 as f32
from numpy import int32 as i32

from suites.whole_kernels import PRELUDE, K, Kernel, M, Random, WholeKernel

# The last is a parameter.
TRIP_COUNTS = ("2", "3", "4", "8", "12", "32", "n")
CASES = list(itertools.product(("sin", "cos", "tan"), TRIP_COUNTS))
KERNEL = """
KERNEL {function}_{trips}(float OUT sums, float IN angles, int n) {{
  float sum = 0, scale = 1 + THREAD * 1e-8f;
  for (int i = 0; i < {trips}; i++)
    sum += {function}f(scale * angles[i]);
  sums[THREAD] = sum;
}}
"""
SOURCE = PRELUDE + "".join(KERNEL.format(function=f, trips=n) for f, n in CASES)

PROGRAMS = (
    Program("trigonometric-loops", Route.CLANG_PLUGIN, SOURCE),
    Program("trigonometric-loops", Route.CLANG, SOURCE),
)
BENCHMARKS = [
    WholeKernel(
        Kernel(f"{function}_{trips}", 16 * M, f32, [Random(f32, K), i32(30)]),
        "Trigonometric loops, against stock clang",
        PROGRAMS,
    )
    for function, trips in CASES
]
