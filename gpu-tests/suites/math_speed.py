"""The function benchmark: the plugin against nvcc, one function a kernel."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from harness import operations, samples
from harness.benchmark import LoopBenchmark
from harness.functions import FUNCTIONS
from harness.kernels import TABLE_SIZE, Operation, program_of
from harness.program import Route
from harness.types import BFLOAT, DOUBLE, FLOAT, FORMATS, HALF, Array, Format

SCALAR = ["sin", "cos", "tan", "asin", "atan", "sinh", "tanh"]
SCALAR += ["exp", "exp2", "log", "log2", "pow", "atan2", "frem"]
PAIRED = ["sin", "tanh", "exp", "log"]
APPROXIMATE = ["sin", "tanh", "exp", "exp2", "log", "pow"]
APPROXIMATE_PAIRED = ["tanh", "exp2"]


@dataclass(frozen=True)
class Case:
    name: str
    operation: Operation
    tables: Callable[[], Sequence[Array]]
    error: Callable[[Array, Sequence[Array]], float]


def _large(fmt: Format) -> list[Array]:
    exponents = np.random.default_rng(1).uniform(40, fmt.max_exponent, TABLE_SIZE)
    return [fmt.encode(np.exp2(exponents))]


def _math_case(name: str, fmt: Format, lanes: int = 1, flags: str = "") -> Case:
    function = FUNCTIONS[name]
    return Case(
        f"{name} {operations.shaped(fmt, lanes).suffix} {flags}".strip(),
        operations.math(function, fmt, lanes, flags),
        functools.partial(samples.ordinary, function, fmt, lanes),
        functools.partial(function.worst_error, fmt),
    )


def _powi_case(fmt: Format) -> Case:
    def tables() -> list[Array]:
        random = np.random.default_rng(1)
        bases = random.uniform(0.6, 1.6, TABLE_SIZE) * random.choice(
            [-1, 1], TABLE_SIZE
        )
        return [fmt.encode(bases), random.integers(-20, 21, TABLE_SIZE, np.int32)]

    def error(results: Array, tables: Sequence[Array]) -> float:
        return float(fmt.errors(results, fmt.decode(tables[0]) ** tables[1]).max())

    return Case(f"powi {fmt.suffix}", operations.powi(fmt), tables, error)


def _cases(fmt: Format) -> Iterator[Case]:
    yield from (_math_case(name, fmt) for name in SCALAR)
    yield _powi_case(fmt)
    if fmt in (FLOAT, DOUBLE):
        sin = _math_case("sin", fmt)
        large = functools.partial(_large, fmt)
        yield Case(f"{sin.name} large", sin.operation, large, sin.error)
        both = operations.sin_and_cos(fmt)
        yield Case(f"sin and cos {fmt.suffix}", both, sin.tables, sin.error)
    if fmt is FLOAT:
        yield from (_math_case(name, fmt, flags="afn") for name in APPROXIMATE)
    if fmt in (HALF, BFLOAT):
        yield from (_math_case(name, fmt, 2) for name in PAIRED)
        yield from (_math_case(name, fmt, 2, "afn") for name in APPROXIMATE_PAIRED)


def _benchmarks(fmt: Format) -> Iterator[LoopBenchmark]:
    cases = list(_cases(fmt))
    ops = [case.operation for case in cases]
    ours, nvcc = (
        program_of(f"speed-{fmt.suffix}", route, ops, timed=True)
        for route in (Route.PLUGIN, Route.NVCC)
    )
    for case in cases:
        yield LoopBenchmark(
            case.name,
            "Functions",
            case.operation,
            (ours, nvcc),
            case.tables,
            case.error,
        )


BENCHMARKS = [benchmark for fmt in FORMATS for benchmark in _benchmarks(fmt)]
PROGRAMS = {program for benchmark in BENCHMARKS for program in benchmark.programs}
