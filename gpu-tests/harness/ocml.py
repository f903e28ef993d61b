"""How accurate AMD's math library is: what it documents, and where it falls short."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from harness.target import TARGET
from harness.types import BFLOAT, DOUBLE, FLOAT, HALF, Array, Format

# In ULP from the exact value, for `float` and `double`, by OCML's user guide. The back
# end's own `exp` and `log` families are held to the same.
_BOUNDS = {
    2: "cbrt log1p rsqrt",
    3: "exp exp2 exp10 expm1 log log2 log10",
    4: "sin cos sincos sinpi cospi sincospi asin acos sinh cosh asinh acosh hypot",
    5: "tan tanh atan atanh",
    6: "atan2 lgamma lgamma_r j0 j1 y0 y1",
    16: "pow erf erfc tgamma",
}


def bound(name: str) -> float:
    found = (ulps for ulps, names in _BOUNDS.items() if name in names.split())
    return next(found, math.inf)


@dataclass(frozen=True)
class Fault:
    """Of OCML 5.2. `test_ocml.py` checks that it is still there, in the last format."""

    functions: tuple[str, ...]
    affects: Callable[[Array], Array]
    example: float
    formats: tuple[Format, ...] = (HALF, BFLOAT, FLOAT, DOUBLE)


def _is_tiny_and_negative(x: Array) -> Array:
    affected: Array = np.signbit(x) & (np.abs(x) <= math.ulp(0))
    return affected


# The double that lies nearest to a multiple of π/2.
NEAREST_TO_RIGHT_ANGLE = math.ldexp(6381956970095103, 797)
FAULTS = [
    # These give a zero of the wrong sign.
    Fault(("expm1", "log1p", "j1"), _is_tiny_and_negative, -0.0),
    Fault(("sinpi", "sincospi"), lambda x: np.abs(np.fmod(x, 2)) == 1, 1),
    Fault(("cospi", "sincospi"), lambda x: np.abs(np.fmod(x, 1)) == 0.5, 0.5),
    # These exceed the bound.
    Fault(("tgamma",), lambda x: x < -6, -31.0412425994873, (HALF, FLOAT)),
    Fault(
        ("cos", "tan"),
        lambda x: np.abs(x) == NEAREST_TO_RIGHT_ANGLE,
        NEAREST_TO_RIGHT_ANGLE,
        (DOUBLE,),
    ),
]


def is_faulty(name: str, fmt: Format, x: Array) -> Array:
    """For which of these operands the target's result is known to be wrong."""
    faulty = np.zeros(x.shape, bool)
    for fault in FAULTS:
        if TARGET.is_amd and name in fault.functions and fmt in fault.formats:
            with np.errstate(invalid="ignore"):
                faulty |= fault.affects(x)
    return faulty
