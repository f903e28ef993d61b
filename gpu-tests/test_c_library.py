"""C's functions by name, against the host C library's `long double` ones."""

import ctypes
import ctypes.util
import itertools

import numpy as np
import pytest
from checks import (
    assert_none,
    assert_same,
    each_format,
    ignore_numpy_warnings,
    wide_formats,
)
from harness import device
from harness.types import FLOAT
from suites import c_library
from suites.c_library import PROTOTYPE_OF, c_name

HOST = ctypes.CDLL(ctypes.util.find_library("m"))
C_TYPES = {"x": ctypes.c_longdouble, "i": ctypes.c_int, "l": ctypes.c_long}
SPECIAL = [0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5, -2.5, 2, -3]
COUNT = 2000
EXACT = {
    *("logb", "sqrt", "fabs", "floor", "ceil", "trunc", "round", "rint", "nearbyint"),
    *("fmod", "remainder", "remquo", "fdim", "copysign"),
    *("ldexp", "scalbn", "scalbln", "frexp", "modf"),
}
BOUND_ULP = 12
# Near their zeros these are only absolutely accurate.
ABSOLUTE = ["j0", "j1", "y0", "y1", "jn", "yn", "lgamma", "lgamma_r"]


def operands_of(name, fmt):
    random, columns = np.random.default_rng(5), []
    letters = [letter for letter in PROTOTYPE_OF[name][1:] if letter.islower()]
    specials = zip(*itertools.product(SPECIAL, repeat=len(letters)), strict=True)
    for letter, special in zip(letters, specials, strict=True):
        if letter == "x":
            spread = random.uniform(-1, 1, COUNT) * np.exp2(
                random.uniform(-6, 6, COUNT)
            )
            columns.append(fmt.encode([*special, *spread]))
        else:
            columns.append(
                random.integers(-30, 31, len(special) + COUNT, C_TYPES[letter])
            )
    return columns


def on_host(name, fmt, operands):
    """Each result of the function, as an array."""
    prototype, function = PROTOTYPE_OF[name], HOST[c_name(name, "l")]
    function.restype = C_TYPES[prototype[0]]
    columns = [
        [C_TYPES[letter](v) for v in (fmt.decode(c) if letter == "x" else c.tolist())]
        for letter, c in zip(prototype[1:], operands, strict=False)
    ]
    slots = [C_TYPES[letter.lower()]() for letter in prototype if letter.isupper()]
    rows = [
        (function(*row, *map(ctypes.byref, slots)), *(slot.value for slot in slots))
        for row in zip(*columns, strict=True)
    ]
    return [np.array(column, np.longdouble) for column in zip(*rows, strict=True)]


def check_real(name, fmt, got, exact, x):
    if name in EXACT:
        wrong = fmt.differ(got, fmt.encode(exact))
    else:
        wrong = fmt.errors(got, exact) > (1 if fmt.bits == 16 else BOUND_ULP)
    if name in ABSOLUTE:
        slack = max(2.0 ** (5 - fmt.precision), 1e-11) * np.maximum(1, np.abs(exact))
        wrong &= ~(np.isfinite(exact) & (np.abs(fmt.decode(got) - exact) <= slack))
    assert_none(wrong, x, fmt.decode(got), exact)


def check_integer(name, got, exact, x, first):
    """C leaves the integer open where an operand or the real result is not finite."""
    got = got.view(f"i{got.itemsize}")
    wrong = (got != exact) & np.isfinite(x) & np.isfinite(first)
    if name == "remquo":
        wrong &= (got - exact) % 8 != 0
    assert_none(wrong, x, got, exact)


@ignore_numpy_warnings
@each_format(c_library.SUFFIXES)
@pytest.mark.parametrize("name", PROTOTYPE_OF)
def test_real_function_agrees_with_the_host(name, fmt):
    operation, operands = c_library.REAL[name, fmt], operands_of(name, fmt)
    results = device.apply(c_library.REAL_PROGRAM, operation, *operands)
    if name == "nextafter":
        exact = np.nextafter(*(column.view(f"f{fmt.bits // 8}") for column in operands))
        # NumPy gives the first of two equal halves, and C the second.
        x, y = map(fmt.decode, operands)
        assert_same(fmt, results[0], fmt.encode(np.where(x == y, y, exact)), *operands)
        return
    x = fmt.decode(operands[operation.operands.index(fmt)])
    expected = on_host(name, fmt, operands)
    for ty, got, exact in zip(operation.results, results, expected, strict=True):
        if ty is fmt:
            check_real(name, fmt, got, exact, x)
        else:
            check_integer(name, got, exact, x, expected[0])


@pytest.mark.parametrize("name", PROTOTYPE_OF)
def test_weak_definition_equals_the_lowered_call(name):
    operation, operands = c_library.REAL[name, FLOAT], operands_of(name, FLOAT)
    weak = device.apply(
        c_library.NO_BUILTIN_PROGRAM, c_library.NO_BUILTIN[name], *operands
    )
    lowered = device.apply(c_library.REAL_PROGRAM, operation, *operands)
    x = FLOAT.decode(operands[operation.operands.index(FLOAT)])
    for ty, got, expected in zip(operation.results, weak, lowered, strict=True):
        wrong = FLOAT.differ(got, expected) if ty is FLOAT else got != expected
        assert_none(wrong, x, got, expected)


def complex_reference(name):
    binary = {"mul": np.multiply, "div": np.divide, "cpow": np.power}
    return binary.get(name) or getattr(np, name.replace("ca", "carc")[1:])


def as_complex(fmt, patterns):
    return fmt.decode(patterns.view(fmt.storage)).view(np.clongdouble)


@ignore_numpy_warnings
@wide_formats
@pytest.mark.parametrize("name", c_library.COMPLEX_UNARY + c_library.COMPLEX_BINARY)
def test_complex_function_agrees_with_the_host(name, fmt):
    operation, random = c_library.COMPLEX[name, fmt], np.random.default_rng(6)
    reach = {"cpow": 1, "mul": 60}.get(name, 6)
    if name in ("div", "clog", "csqrt"):
        reach = fmt.max_exponent
    operands = [
        fmt.encode(
            random.uniform(-1, 1, 1 << 16)
            * np.exp2(random.uniform(-reach, reach, 1 << 16))
        )
        for _ in operation.operands
    ]
    got = as_complex(
        fmt, device.apply(c_library.COMPLEX_PROGRAM, operation, *operands)[0]
    )
    values = [as_complex(fmt, column) for column in operands]
    exact = complex_reference(name)(*values)
    size = np.maximum(np.abs(exact.real), np.abs(exact.imag))
    errors = np.abs(got - exact) / fmt.ulp(size)
    is_in_range = np.isfinite(fmt.decode(fmt.encode(size * 2)))
    is_close = errors <= (64 if name == "cpow" else BOUND_ULP)
    assert_none(is_in_range & ~is_close, *values, got, exact)


@ignore_numpy_warnings
@wide_formats
@pytest.mark.parametrize("name", c_library.COMPLEX_UNARY)
def test_complex_function_has_the_infinities_and_nans_of_the_host(name, fmt):
    operand = fmt.encode(np.ravel(list(itertools.product(SPECIAL, repeat=2))))
    result = device.apply(
        c_library.COMPLEX_PROGRAM, c_library.COMPLEX[name, fmt], operand
    )
    got = fmt.decode(result[0].view(fmt.storage))
    exact = complex_reference(name)(as_complex(fmt, operand)).view(np.longdouble)
    assert np.allclose(np.abs(got), np.abs(exact), 1e-5, 1e-6, equal_nan=True)

    # C leaves signs open beside a NaN, and where both parts are infinite.
    given = fmt.decode(operand).reshape(-1, 2)
    got, exact = got.reshape(-1, 2), exact.reshape(-1, 2)
    is_open = (np.isnan(given) | np.isnan(exact)).any(1) | np.isinf(given).all(1)
    differs = (np.signbit(got) != np.signbit(exact)).any(axis=1)
    assert_none(differs & ~is_open, given, got, exact)
