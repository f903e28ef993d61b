"""Each part of a complex quotient is accurate by itself, over the whole exponent range."""

from fractions import Fraction

import numpy as np
import pytest
from harness import device
from harness.types import DOUBLE, FLOAT
from suites import c_library

COUNT = 2048
ULPS = 5


@pytest.mark.parametrize(
    ("fmt", "dtype"), [(FLOAT, np.float32), (DOUBLE, np.float64)], ids=["f32", "f64"]
)
def test_smaller_part_is_kept(fmt, dtype):
    limits, random = np.finfo(dtype), np.random.default_rng(11)
    shape = (2, COUNT, 2)
    sizes = random.uniform(1, 1.99, shape) * random.choice([-1, 1], shape)
    exponents = random.integers(limits.minexp - limits.nmant, limits.maxexp, shape)
    z, w = np.ldexp(sizes, exponents).astype(dtype)
    (found,) = device.apply(
        c_library.COMPLEX_PROGRAM, c_library.COMPLEX["__div", fmt], z, w
    )

    epsilon, tiniest, largest = (
        Fraction(float(x)) for x in (limits.eps, limits.smallest_subnormal, limits.max)
    )
    rows = np.hstack([z, w, found.view(dtype).reshape(-1, 2)]).tolist()
    for *operands, re, im in rows:
        a, b, c, d = map(Fraction, operands)
        for got, numerator in ((re, a * c + b * d), (im, b * c - a * d)):
            exact = numerator / (c * c + d * d)
            if abs(exact) > largest:
                assert got == (np.inf if exact > 0 else -np.inf), operands
            else:
                bound = max(ULPS * epsilon / 2 * abs(exact), 2 * tiniest)
                assert abs(Fraction(got) - exact) <= bound, operands
