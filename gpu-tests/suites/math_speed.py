"""The function benchmark: the plugin against nvcc, one function a kernel."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from harness import operations, samples
from harness.benchmark import LoopBenchmark
from harness.functions import FUNCTIONS, REAL, ROWS, Function
from harness.kernels import TABLE_SIZE, Operation, program_of
from harness.program import Route
from harness.types import BFLOAT, DOUBLE, FLOAT, FORMATS, HALF, Array, Format

# The headline figure is the mean of this fixed sample, so that releases can be compared.
# The catalogue's other functions are timed in a second group.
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


def _math_case(
    function: Function, fmt: Format, lanes: int = 1, flags: str = ""
) -> Case:
    return Case(
        f"{function.name} {operations.shaped(fmt, lanes).suffix} {flags}".strip(),
        operations.math(function, fmt, lanes, flags),
        functools.partial(samples.ordinary, function, fmt, lanes),
        functools.partial(function.worst_error, fmt),
    )


def _powi_case(fmt: Format, flags: str = "") -> Case:
    base_range, (least, most) = ROWS["powi"].ranges

    def tables() -> list[Array]:
        random = np.random.default_rng(1)
        bases = random.uniform(*base_range, TABLE_SIZE) * random.choice(
            [-1, 1], TABLE_SIZE
        )
        return [
            fmt.encode(bases),
            random.integers(int(least), int(most) + 1, TABLE_SIZE, np.int32),
        ]

    def error(results: Array, tables: Sequence[Array]) -> float:
        return float(fmt.errors(results, fmt.decode(tables[0]) ** tables[1]).max())

    name = f"powi {fmt.suffix} {flags}".strip()
    return Case(name, operations.powi(fmt, flags=flags), tables, error)


def _large_quotient_case(fmt: Format) -> Case:
    """Quotients of up to 10^11."""
    usual = _math_case(FUNCTIONS["frem"], fmt)

    def tables() -> list[Array]:
        dividends, divisors = usual.tables()
        return [fmt.encode(fmt.decode(dividends) * 1e8), divisors]

    return Case(f"{usual.name} large", usual.operation, tables, usual.error)


def _headline_cases(fmt: Format) -> Iterator[Case]:
    yield from (_math_case(FUNCTIONS[name], fmt) for name in SCALAR)
    yield _powi_case(fmt)
    if fmt in (FLOAT, DOUBLE):
        sin = _math_case(FUNCTIONS["sin"], fmt)
        large = functools.partial(_large, fmt)
        yield Case(f"{sin.name} large", sin.operation, large, sin.error)
        both = operations.sin_and_cos(fmt)
        yield Case(f"sin and cos {fmt.suffix}", both, sin.tables, sin.error)
    if fmt is FLOAT:
        yield from (
            _math_case(FUNCTIONS[name], fmt, flags="afn") for name in APPROXIMATE
        )
    if fmt in (HALF, BFLOAT):
        yield from (_math_case(FUNCTIONS[name], fmt, 2) for name in PAIRED)
        yield from (
            _math_case(FUNCTIONS[name], fmt, 2, "afn") for name in APPROXIMATE_PAIRED
        )


def _catalogue_cases(fmt: Format) -> Iterator[Case]:
    """A function that is neither built in nor libdevice's is a few instructions."""
    for function in (function for function in REAL if fmt in function.formats):
        if function.row.in_libdevice or function.is_built_in(fmt):
            yield _math_case(function, fmt)
        if fmt is FLOAT and function.row.has_approximation:
            yield _math_case(function, fmt, flags="afn")
    if fmt in (FLOAT, DOUBLE):
        yield _large_quotient_case(fmt)
    if fmt is FLOAT:
        yield _powi_case(fmt, "afn")


def _benchmarks(fmt: Format) -> Iterator[LoopBenchmark]:
    headline = {case.name: case for case in _headline_cases(fmt)}
    cases = headline | {case.name: case for case in _catalogue_cases(fmt)}
    ops = [case.operation for case in cases.values()]
    ours, nvcc = (
        program_of(f"speed-{fmt.suffix}", route, ops, timed=True)
        for route in (Route.PLUGIN, Route.NVCC)
    )
    for name, case in cases.items():
        group = "Functions" if name in headline else "Other functions"
        programs = (ours, nvcc)
        yield LoopBenchmark(
            name, group, case.operation, programs, case.tables, case.error
        )

    plain = [cases[name] for f in REAL if (name := f"{f.name} {fmt.suffix}") in cases]
    ops = [case.operation for case in plain]
    programs = (
        program_of(f"speed-{fmt.suffix}", Route.PORTABLE, ops, timed=True),
        nvcc,
    )
    for case in plain:
        name, op = f"{case.name} portable", case.operation
        yield LoopBenchmark(name, "Portable", op, programs, case.tables, case.error)


BENCHMARKS = [benchmark for fmt in FORMATS for benchmark in _benchmarks(fmt)]
PROGRAMS = {program for benchmark in BENCHMARKS for program in benchmark.programs}
