"""Kernels that flush subnormals do so, and their math functions stay accurate."""

import itertools

import numpy as np
import pytest
from checks import (
    assert_none,
    assert_same,
    each_format,
    ignore_numpy_warnings,
)
from harness import device, operations, samples
from harness.functions import FUNCTIONS
from harness.types import DOUBLE, FLOAT, HALF
from suites.flushing import FLUSHED, FLUSHING_ALL, FLUSHING_FLOAT, arithmetic

pytestmark = ignore_numpy_warnings


def least_normal(fmt):
    return np.ldexp(np.longdouble(1), 1 - fmt.max_exponent)


def flushed(fmt, patterns):
    x = fmt.decode(patterns)
    return fmt.encode(np.where(np.abs(x) < least_normal(fmt), np.copysign(0, x), x))


@each_format((HALF, FLOAT, DOUBLE))
@pytest.mark.parametrize(("name", "compute"), [("fadd", np.add), ("fmul", np.multiply)])
@pytest.mark.parametrize(
    "program", [FLUSHING_FLOAT, FLUSHING_ALL], ids=lambda p: p.name
)
def test_arithmetic_flushes_in_the_types_of_its_mode(program, name, compute, fmt):
    small = least_normal(fmt) * np.array([0.25, -0.75, 1, -1.5, 4])
    pairs = itertools.product([*small, 0.5, -8], repeat=2)
    x, y = (fmt.encode(column) for column in zip(*pairs, strict=True))
    flushes = fmt in (FLUSHED if program is FLUSHING_ALL else [FLOAT])

    def in_mode(patterns):
        return flushed(fmt, patterns) if flushes else patterns

    exact = compute(fmt.decode(in_mode(x)), fmt.decode(in_mode(y)))
    (got,) = device.apply(program, arithmetic(name, fmt), x, y)
    assert_same(fmt, got, in_mode(fmt.encode(exact)), x, y)


@pytest.mark.parametrize("function", FUNCTIONS.values(), ids=lambda f: f.name)
def test_function_is_within_its_bound_but_for_flushing(function):
    """LLVM lets each subnormal operand, and a subnormal result, count as zero."""
    inputs = samples.specified(function, FLOAT)
    (got,) = device.apply(FLUSHING_FLOAT, operations.math(function, FLOAT), *inputs)
    is_right, bound = np.zeros(got.size, bool), function.bound(FLOAT)
    for operands in itertools.product(*((x, flushed(FLOAT, x)) for x in inputs)):
        exact = function.exact(FLOAT, *operands)
        is_right |= FLOAT.errors(got, exact) <= bound
        is_tiny = np.abs(exact) < least_normal(FLOAT) + bound * FLOAT.ulp(exact)
        is_right |= is_tiny & (got == FLOAT.encode(np.copysign(0, exact)))
    assert_none(~is_right, *inputs, got, fmt=FLOAT)
