"""Judges 2^32 results on the GPU, against nvcc's double-precision functions."""

from collections.abc import Iterator

from harness.functions import (
    BESSEL_AMPLITUDE,
    BUILT_IN,
    NEGATIVE_ZEROS_OF_LGAMMA,
    Function,
)
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import FLOAT, Format

# `test_math.py` has every operand of the 16-bit functions that take one.
SWEPT = [
    (function, fmt)
    for function, fmt in BUILT_IN
    if fmt is FLOAT or (fmt.bits == 16 and len(function.ranges) == 2)
]


def _least_scale(function: Function) -> str:
    if not function.row.is_absolute_near_zeros:
        return "0"
    if function.name == "lgamma":
        first, last = NEGATIVE_ZEROS_OF_LGAMMA["f32"]
        return f"{first} < a && a < {last} ? -a : 0"
    return f"fabs(a) < 8 ? 0 : {BESSEL_AMPLITUDE}"


def _statements(function: Function, fmt: Format) -> Iterator[str]:
    """The rule of `Function.errors`, in CUDA."""
    *operands, result = (
        f"double(float({v}))" for v in "abc"[: len(function.ranges) + 1]
    )
    top = fmt.max_exponent
    yield f"double exact = {function.row.name}({', '.join(operands)});"
    yield f"double got = {result}, limit = ldexp(1.0, {top + 1});"
    yield f"int exponent = min(max(ilogb(exact), {1 - top}), {top});"
    yield "double gap = fabs(fmin(fabs(got), limit) - fmin(fabs(exact), limit));"
    yield f"r = ldexp(gap, {fmt.precision - 1} - exponent);"
    yield "if (signbit(got) != signbit(exact)) r = INFINITY;"
    yield f"double scale = {_least_scale(function)};"
    absolute = f"ldexp(fabs(got - exact), {fmt.precision - 1} - ilogb(scale))"
    yield f"if (fabs(exact) < scale) r = {absolute};"
    yield "if (isinf(exact) && !isinf(got)) r = INFINITY;"
    yield "if (isnan(got) || isnan(exact)) r = isnan(got) == isnan(exact) ? 0 : INFINITY;"


def judge(function: Function, fmt: Format) -> Operation:
    """From the operands and a result, to that result's error in ULP."""
    return Operation(
        f"judge_{function.name}_{fmt.suffix}",
        (fmt,) * (len(function.ranges) + 1),
        (FLOAT,),
        ir="",
        cuda="\n  ".join(_statements(function, fmt)),
    )


JUDGES = program_of("judges", Route.NVCC, (judge(*case) for case in SWEPT))
PROGRAMS = [JUDGES]
