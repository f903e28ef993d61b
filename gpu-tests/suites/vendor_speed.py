"""The plugin's `vendor` mode against libdevice linked by hand before `-O3`."""

import functools
from collections.abc import Iterator

from harness import operations, samples
from harness.benchmark import LoopBenchmark
from harness.functions import FUNCTIONS
from harness.kernels import program_of
from harness.program import Route
from harness.types import DOUBLE, FLOAT, Format

from suites.math_speed import SCALAR


def _benchmarks(fmt: Format) -> Iterator[LoopBenchmark]:
    functions = [FUNCTIONS[name] for name in SCALAR]
    ours, by_hand = (
        program_of(
            f"linked-{fmt.suffix}",
            route,
            (spell(f, fmt) for f in functions),
            timed=True,
        )
        for route, spell in (
            (Route.VENDOR, operations.math),
            (Route.BY_HAND, operations.libdevice),
        )
    )
    for function in functions:
        yield LoopBenchmark(
            f"{function.name} {fmt.suffix} vendor",
            "Vendor mode, against libdevice linked by hand",
            operations.math(function, fmt),
            (ours, by_hand),
            functools.partial(samples.ordinary, function, fmt),
            functools.partial(function.worst_error, fmt),
        )


BENCHMARKS = [*_benchmarks(FLOAT), *_benchmarks(DOUBLE)]
PROGRAMS = {program for benchmark in BENCHMARKS for program in benchmark.programs}
