"""Division in loops gives the bits of NumPy's."""

import numpy as np
import pytest
from checks import assert_none, assert_same, ignore_numpy_warnings, nvidia_only
from harness import device
from harness.retarget import BLOCK
from harness.samples import affordable
from suites.division import CHECKING, FLOATING, FLUSHED, FLUSHING, INTEGER

pytestmark = ignore_numpy_warnings
reduces_floats = nvidia_only("AMDGPU keeps its own floating-point division")

THREADS = affordable(128) * BLOCK
# Odd, so that an unrolled loop leaves a remainder.
TRIPS = 27
SHAPE = (THREADS, TRIPS)


def each(divisions):
    return pytest.mark.parametrize("division", divisions, ids=lambda d: d.name)


def divide(program, division, n, d):
    results = device.allocate(n.nbytes)
    arguments = (results, device.upload(n), device.upload(d), np.int32(TRIPS))
    device.launch(program, f"check_{division.name}", THREADS, *arguments)
    return device.download(results).view(division.dtype).reshape(SHAPE)


def any_bits(random, dtype, shape):
    return np.frombuffer(random.bytes(np.prod(shape) * dtype.itemsize), dtype).reshape(
        shape
    )


def real_operands(division):
    """Any bits, special values, and quotients near a midpoint or an end of the range."""
    random, dtype = np.random.default_rng(1), division.dtype
    info = np.finfo(dtype)
    ends = [info.smallest_subnormal, info.tiny, 1 / info.tiny, info.max]
    special = np.array([0, 1, 2 - info.eps, np.inf, np.nan, *ends], dtype)

    def mixed(shape, *others):
        signed = random.choice([*special, *-special], shape)
        ordinary = random.uniform(-100, 100, shape)
        kinds = [any_bits(random, dtype, shape), signed, ordinary, *others]
        kinds = [kind.astype(dtype) for kind in kinds]
        return np.choose(random.integers(len(kinds), size=shape), kinds)

    d = mixed((THREADS, 1))
    if division.divisor == "constant":
        d[:] = division.constant
    q = random.uniform(1, 2, SHAPE).astype(dtype).astype(np.longdouble)
    near_end = q * random.choice(ends, SHAPE) * np.exp2(random.integers(-3, 60, SHAPE))
    return mixed(SHAPE, (q + info.eps / 2) * d, near_end * d, near_end), d


def assert_same_reals(division, got, expected, n, d):
    columns = (got, expected, n, np.broadcast_to(d, SHAPE))
    assert_same(division.ty, *(c.ravel().view(division.ty.storage) for c in columns))


@reduces_floats
@each(FLOATING)
def test_quotient_is_correctly_rounded(division):
    n, d = real_operands(division)
    assert_same_reals(division, divide(CHECKING, division, n, d), n / d, n, d)


@reduces_floats
@each(FLUSHED)
def test_quotient_is_flushed(division):
    tiny = np.finfo(division.dtype).tiny

    def flushed(x):
        return np.where(np.abs(x) < tiny, np.copysign(0, x), x)

    n, d = real_operands(division)
    got, expected = divide(FLUSHING, division, n, d), flushed(flushed(n) / flushed(d))
    # A GPU may flush before it rounds up to the least normal number.
    rounds_up = (np.abs(expected) == tiny) & (np.abs(n.astype(float) / d) < tiny)
    expected = np.where(rounds_up & (got == 0), np.copysign(0, expected), expected)
    assert_same_reals(division, got, expected, n, d)


@each(INTEGER)
def test_integer_division_is_exact_at_and_beside_multiples(division):
    random, dtype = np.random.default_rng(2), division.dtype

    def any_length(shape):
        shifts = random.integers(division.ty.bits, size=shape) * random.integers(
            2, size=shape
        )
        return any_bits(random, dtype, shape) >> shifts.astype(dtype)

    d = any_length(SHAPE if division.divisor == "varying" else (THREADS, 1))
    d[d == 0] = np.iinfo(dtype).max
    n = any_length(SHAPE)
    beside = n - np.fmod(n, d) + random.integers(-1, 2, SHAPE).astype(dtype)
    n = np.choose(random.integers(2, size=SHAPE), [n, beside])
    n[:, 0], n[:, 1] = np.iinfo(dtype).min, np.iinfo(dtype).max
    n[(n == np.iinfo(dtype).min) & (d == -1)] = 0
    got = divide(CHECKING, division, n, d)
    assert_none(got != division.reference(n, d), n, np.broadcast_to(d, SHAPE), got)
