"""C's functions by name, against the host C library's `long double` ones."""

import itertools
import math

import numpy as np
import pytest
from checks import (
    assert_none,
    assert_same,
    each_format,
    ignore_numpy_warnings,
    is_absolutely_close,
    wide_formats,
)
from harness import device, reference, samples
from harness.functions import bound_of
from harness.types import DOUBLE, FLOAT, Format
from suites import c_library
from suites.c_library import C_ROWS, COMPLEX_ROWS

SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5, -2.5, 2, -3]
COUNT = 2000
COMPLEX_COUNT = max(samples.RANDOM, 4096)
# For what the catalogue gives no bound: complex functions, and a few others.
BOUND_ULP = 12


def operands_of(operation):
    random, columns = np.random.default_rng(5), []
    rows = itertools.product(SPECIAL, repeat=len(operation.operands))
    for ty, special in zip(operation.operands, zip(*rows, strict=True), strict=True):
        if isinstance(ty, Format):
            spread = random.uniform(-1, 1, COUNT) * np.exp2(
                random.uniform(-6, 6, COUNT)
            )
            columns.append(ty.encode([*special, *spread]))
        else:
            dtype = f"i{ty.bits // 8}"
            columns.append(random.integers(-30, 31, len(special) + COUNT, dtype))
    return columns


def next_toward(fmt, x, y):
    """No `long double` function can stand in for one that steps in the format itself."""
    dtype = f"f{fmt.bits // 8}"
    stepped = np.nextafter(x.astype(dtype), ((y - x) * np.inf).astype(dtype))
    return np.where(x == y, y, stepped)


def check_real(row, fmt, got, exact, values):
    bound = bound_of(row, fmt)
    if math.isinf(bound):
        bound = 1 if fmt.bits == 16 else BOUND_ULP
    wrong = fmt.errors(got, exact) > bound
    # The reference is rounded itself, and may land on a tie of two doubles that is none.
    if bound == 0.5 and fmt is not DOUBLE:
        wrong = fmt.differ(got, fmt.encode(exact))
    if row.is_absolute_near_zeros:
        wrong &= ~is_absolutely_close(fmt, got, exact)
    if row.name in ("fmin", "fmax"):
        # C lets these return either of two zeros.
        wrong &= (values[0] != 0) | (values[1] != 0) | (fmt.decode(got) != 0)
    assert_none(wrong, *values, fmt.decode(got), exact)


def check_integer(name, got, exact, x, first):
    """C leaves the integer open where an operand or the real result is not finite."""
    got = got.view(f"i{got.itemsize}")
    wrong = (got != exact) & np.isfinite(x) & np.isfinite(first)
    if name == "remquo":
        wrong &= (got - exact) % 8 != 0
    assert_none(wrong, x, got, exact)


@ignore_numpy_warnings
@each_format(c_library.FORMATS)
@pytest.mark.parametrize("name", C_ROWS)
def test_real_function_agrees_with_the_host(name, fmt):
    operation = c_library.REAL[name, fmt]
    operands = operands_of(operation)
    results = device.apply(c_library.REAL_PROGRAM, operation, *operands)
    values = [
        ty.decode(column) if isinstance(ty, Format) else column
        for ty, column in zip(operation.operands, operands, strict=True)
    ]
    x = values[operation.operands.index(fmt)]
    if name in ("nextafter", "nexttoward"):
        assert_same(fmt, results[0], fmt.encode(next_toward(fmt, *values)), operands[0])
        return
    expected = reference.exact(C_ROWS[name], values)
    for ty, got, exact in zip(operation.results, results, expected, strict=True):
        if ty is fmt:
            check_real(C_ROWS[name], fmt, got, exact, values)
        else:
            check_integer(name, got, exact, x, expected[0])


@pytest.mark.parametrize("name", C_ROWS)
def test_weak_definition_equals_the_lowered_call(name):
    operation = c_library.REAL[name, FLOAT]
    operands = operands_of(operation)
    weak = device.apply(
        c_library.NO_BUILTIN_PROGRAM, c_library.NO_BUILTIN[name], *operands
    )
    lowered = device.apply(c_library.REAL_PROGRAM, operation, *operands)
    x = FLOAT.decode(operands[operation.operands.index(FLOAT)])
    for ty, got, expected in zip(operation.results, weak, lowered, strict=True):
        wrong = FLOAT.differ(got, expected) if ty is FLOAT else got != expected
        assert_none(wrong, x, got, expected)


def as_complex(fmt, patterns):
    return fmt.decode(patterns.view(fmt.storage)).view(np.clongdouble)


@ignore_numpy_warnings
@wide_formats
@pytest.mark.parametrize("name", COMPLEX_ROWS)
def test_complex_function_agrees_with_the_host(name, fmt):
    operation, random = c_library.COMPLEX[name, fmt], np.random.default_rng(6)
    reach = {"cpow": 1, "__mul": 60}.get(name, 6)
    if name in ("__div", "clog", "csqrt"):
        reach = fmt.max_exponent
    operands = [
        fmt.encode(
            random.uniform(-1, 1, COMPLEX_COUNT)
            * np.exp2(random.uniform(-reach, reach, COMPLEX_COUNT))
        )
        for _ in operation.operands
    ]
    (result,) = device.apply(c_library.COMPLEX_PROGRAM, operation, *operands)
    row = COMPLEX_ROWS[name]
    got = fmt.decode(result) if row.returns_real else as_complex(fmt, result)
    values = [as_complex(fmt, column) for column in operands]
    (exact,) = reference.exact(row, values)
    size = np.maximum(np.abs(exact.real), np.abs(exact.imag))
    errors = np.abs(got - exact) / fmt.ulp(size)
    is_in_range = np.isfinite(fmt.decode(fmt.encode(size * 2)))
    is_close = errors <= (64 if name == "cpow" else BOUND_ULP)
    assert_none(is_in_range & ~is_close, *values, got, exact)


@ignore_numpy_warnings
@wide_formats
@pytest.mark.parametrize(
    "name",
    [n for n, r in COMPLEX_ROWS.items() if r.operand_count == 1 and not r.returns_real],
)
def test_complex_function_has_the_infinities_and_nans_of_the_host(name, fmt):
    operand = fmt.encode(np.ravel(list(itertools.product(SPECIAL, repeat=2))))
    result = device.apply(
        c_library.COMPLEX_PROGRAM, c_library.COMPLEX[name, fmt], operand
    )
    got = fmt.decode(result[0].view(fmt.storage))
    (exact,) = reference.exact(COMPLEX_ROWS[name], [as_complex(fmt, operand)])
    exact = exact.view(np.longdouble)
    assert np.allclose(np.abs(got), np.abs(exact), 1e-5, 1e-6, equal_nan=True)

    # C leaves signs open beside a NaN, and where both parts are infinite.
    given = fmt.decode(operand).reshape(-1, 2)
    got, exact = got.reshape(-1, 2), exact.reshape(-1, 2)
    is_open = (np.isnan(given) | np.isnan(exact)).any(1) | np.isinf(given).all(1)
    differs = (np.signbit(got) != np.signbit(exact)).any(axis=1)
    assert_none(differs & ~is_open, given, got, exact)
