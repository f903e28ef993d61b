"""How accurate AMD's math library is, by its own documentation."""

import math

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
