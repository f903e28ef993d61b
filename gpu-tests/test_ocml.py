"""The operands that OCML gets wrong, and the plugin corrects."""

import pytest
from checks import amd_only, assert_none
from harness import device, ocml, reference
from harness.functions import ROWS
from harness.samples import NEAREST_TO_RIGHT_ANGLE
from harness.types import DOUBLE, FLOAT
from suites.c_library import REAL, REAL_PROGRAM

# Twice that angle is near a multiple of π.
ANGLES = [
    sign * factor * NEAREST_TO_RIGHT_ANGLE for sign in (1, -1) for factor in (1, 2, 4)
]
HALVES = [n / 2 for n in range(-8, 9)]
CASES = [
    *(
        (name, fmt, operands)
        for fmt in (FLOAT, DOUBLE)
        for names, operands in [
            (("expm1", "log1p", "j1"), [-0.0, 0.0, -0.5, 5.0]),
            (("sinpi", "cospi", "sincospi"), [-0.0, *HALVES]),
        ]
        for name in names
    ),
    ("tgamma", FLOAT, [-13.3, -31.0412425994873, -38.5, -42.5, -43.5, -200.5]),
    *((name, DOUBLE, ANGLES) for name in ("sin", "cos", "sincos", "tan")),
]


@amd_only("about its library")
@pytest.mark.parametrize(
    ("name", "fmt", "x"), CASES, ids=[f"{name}-{fmt.suffix}" for name, fmt, _ in CASES]
)
def test_result_is_within_the_documented_bound(name, fmt, x):
    operand = fmt.encode(x)
    results = device.apply(REAL_PROGRAM, REAL[name, fmt], operand)
    expected = reference.exact(ROWS[name], [fmt.decode(operand)])
    for got, exact in zip(results, expected, strict=True):
        assert_none(fmt.errors(got, exact) > ocml.bound(name), operand, got, fmt=fmt)
