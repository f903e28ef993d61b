"""The intrinsics with integer operands, integer results or two results."""

from fractions import Fraction

import numpy as np
import pytest
from checks import all_formats, assert_none, assert_same, ignore_numpy_warnings
from harness import device, operations, reference, samples
from harness.functions import FUNCTIONS, ROWS, bound_of
from harness.types import I16, I32
from suites.math_accuracy import (
    BY_KIND,
    CONSTANT_POWERS,
    LANES,
    LOGARITHMS,
    TO_INTEGER,
    TWO_RESULTS,
    constant_power,
    irregular,
    of_constant_one,
    run,
)

pytestmark = [all_formats, ignore_numpy_warnings]


def apply(op, fmt, *inputs, kind="scalar"):
    return device.apply(BY_KIND[kind, fmt], op, *inputs)


def everywhere(fmt):
    return samples.inputs(FUNCTIONS["sin"], fmt)[0]


def assert_rounds(fmt, got, exact, *inputs):
    assert_same(fmt, got, fmt.encode(exact), *inputs)


def test_fma_rounds_once(fmt):
    random = np.random.default_rng(3)
    a, b = (fmt.encode(random.uniform(1, 2, 1000)) for _ in range(2))
    c = fmt.encode(-fmt.decode(a) * fmt.decode(b))
    rows = zip(
        *(map(Fraction, fmt.decode(v).astype(float)) for v in (a, b, c)), strict=True
    )
    residuals = [float(x * y + z) for x, y, z in rows]
    assert any(residuals)
    assert_rounds(fmt, *apply(irregular("fma", fmt), fmt, a, b, c), residuals, a, b)


@pytest.mark.parametrize("name", LOGARITHMS)
def test_logarithm_of_a_constant_one_is_zero(fmt, name):
    (got,) = apply(of_constant_one(name, fmt), fmt, fmt.encode([2.0]), kind="legalized")
    assert got[0] == 0


def test_ldexp(fmt):
    x, reach = everywhere(fmt), 2 * fmt.max_exponent + fmt.precision + 2
    powers = np.random.default_rng(3).integers(-reach, reach, x.size, np.int32)
    (got,) = apply(irregular("ldexp", fmt), fmt, x, powers)
    assert_rounds(fmt, got, np.ldexp(fmt.decode(x), powers), x)


def test_frexp(fmt):
    x = everywhere(fmt)
    fraction, exponent = apply(irregular("frexp", fmt), fmt, x)
    expected, finite = np.frexp(fmt.decode(x)), np.isfinite(fmt.decode(x))
    assert_rounds(fmt, fraction, expected[0], x)
    assert_none(finite & (exponent.view(np.int32) != expected[1]), x, fmt=fmt)


def test_modf(fmt):
    x = everywhere(fmt)
    parts = apply(irregular("modf", fmt), fmt, x)
    for got, exact in zip(parts, np.modf(fmt.decode(x)), strict=True):
        assert_rounds(fmt, got, exact, x)


@pytest.mark.parametrize("name", TO_INTEGER)
def test_rounding_to_integers(name, fmt):
    x = everywhere(fmt)
    x = x[np.abs(fmt.decode(x)) < 2**62]
    (got,) = apply(irregular(name, fmt), fmt, x)
    exact = FUNCTIONS[name.lstrip("l")].exact(fmt, x).astype(np.int64)
    assert_none(got.view(np.int64) != exact, x, fmt=fmt)


def test_sin_and_cos_together_equal_each_alone(fmt):
    x = everywhere(fmt)
    alone = [run("scalar", FUNCTIONS[name], fmt, [x]) for name in ("sin", "cos")]
    for op in (irregular("sincos", fmt), operations.sin_and_cos(fmt)):
        for got, expected in zip(apply(op, fmt, x), alone, strict=True):
            assert_same(fmt, got, expected, x)


def test_sincospi(fmt):
    x = everywhere(fmt)
    results = apply(irregular("sincospi", fmt), fmt, x)
    bound = bound_of(ROWS["sincospi"], fmt)
    expected = reference.exact(ROWS["sincospi"], [fmt.decode(x)])
    for got, exact in zip(results, expected, strict=True):
        assert_none(fmt.errors(got, exact) > bound, x, got, fmt=fmt)


@pytest.mark.parametrize("name", TWO_RESULTS)
def test_vector_lanes_equal_scalars(name, fmt):
    x = everywhere(fmt)
    x = np.resize(x[np.isfinite(fmt.decode(x))], x.size)
    scalars = apply(irregular(name, fmt), fmt, x)
    vectors = apply(irregular(name, fmt, LANES), fmt, x, kind="vector")
    assert [v.tobytes() for v in vectors] == [s.tobytes() for s in scalars]


def assert_powers(fmt, got, bases, powers):
    """Each multiplication adds a rounding error; 16-bit types multiply in f32."""
    exact = fmt.decode(bases) ** powers.astype(np.longdouble)
    allowed = 1 if fmt.bits == 16 else 1 + np.abs(powers.astype(float))
    # The reciprocal of a power that overflowed is 0, where a subnormal would be right.
    lost = (np.abs(exact) < 2.0 ** (1 - fmt.max_exponent)) & (fmt.decode(got) == 0)
    lost &= np.signbit(exact) == np.signbit(fmt.decode(got))
    wrong = fmt.errors(got, exact) > allowed + 3 * (powers < 0)
    assert_none(wrong & ~lost, fmt.decode(bases), powers, fmt.decode(got))


def bases_for_powers(fmt):
    random = np.random.default_rng(3).uniform(-2, 2, 505)
    return fmt.encode([0.0, -0.0, np.inf, -np.inf, np.nan, 1, -1, *random])


@pytest.mark.parametrize("power", [I32, I16], ids=lambda ty: ty.ir)
def test_variable_powi(power, fmt):
    dtype = np.dtype(f"i{power.bits // 8}")
    ends = [np.iinfo(dtype).min, np.iinfo(dtype).max]
    powers = np.array([*range(-70, 71), 1000, -1001, *ends], dtype)
    bases, powers = (
        grid.ravel() for grid in np.meshgrid(bases_for_powers(fmt), powers)
    )
    (got,) = apply(operations.powi(fmt, power=power), fmt, bases, powers)
    assert_powers(fmt, got, bases, powers)


@pytest.mark.parametrize("power", CONSTANT_POWERS)
def test_constant_powi(power, fmt):
    bases = bases_for_powers(fmt)
    (got,) = apply(constant_power(fmt, power), fmt, bases)
    assert_powers(fmt, got, bases, np.full(bases.size, power))


def test_powi_lanes_equal_scalars(fmt):
    bases = bases_for_powers(fmt)
    powers = np.arange(bases.size // LANES, dtype=np.int32) - 60
    (scalars,) = apply(operations.powi(fmt), fmt, bases, powers.repeat(LANES))
    (lanes,) = apply(operations.powi(fmt, LANES), fmt, bases, powers, kind="vector")
    assert_same(fmt, lanes.view(fmt.storage), scalars, bases)


@pytest.mark.parametrize(("kind", "flags"), [("scalar", ""), ("flagged", "afn")])
def test_powi_keeps_the_sign_of_a_negative_base(kind, flags, fmt):
    op, powers = operations.powi(fmt, flags=flags), np.array([5, 4, -3], np.int32)
    (got,) = apply(op, fmt, fmt.encode([-2, -2, -2]), powers, kind=kind)
    assert list(fmt.decode(got)) == [-32, 16, -0.125]
