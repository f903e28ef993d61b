"""The math functions under test: reference, error bound and ordinary range of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from harness.types import DOUBLE, Array, Format

Range = tuple[float, float]


@dataclass(frozen=True)
class Function:
    """`name` is LLVM's. `reference` works on long doubles, on the host.

    `bounds` holds NVIDIA's stated errors in ULP for float and double; 0.5 stands for
    correct rounding. `ranges` has the ordinary range of each operand.
    """

    name: str
    reference: Callable[..., Array]
    ranges: tuple[Range, ...]
    bounds: tuple[float, float] = (0.5, 0.5)
    c_name: str = ""

    def bound(self, fmt: Format) -> float:
        if fmt.bits > 16:
            return self.bounds[fmt is DOUBLE]
        return 1 if self.name in ("pow", "atan2") else 0.5

    def exact(self, fmt: Format, *operands: Array) -> Array:
        with np.errstate(all="ignore"):
            return self.reference(*map(fmt.decode, operands))

    def worst_error(
        self, fmt: Format, results: Array, operands: Sequence[Array]
    ) -> float:
        """In ULP, over every lane of `results`."""
        exact = self.exact(fmt, *operands)
        return float(fmt.errors(results.view(fmt.storage), exact).max())


def _round_half_away(x: Array) -> Array:
    rounded: Array = np.copysign(np.floor(np.abs(x) + 0.5), x)
    return np.where(x == np.trunc(x), x, rounded)


def _ordered(choose: Callable[..., Array], zero: float) -> Callable[..., Array]:
    """`choose`, but giving `zero` for two zeros of different signs."""

    def reference(x: Array, y: Array) -> Array:
        mixed = (x == 0) & (y == 0) & (np.signbit(x) != np.signbit(y))
        return np.where(mixed, zero, choose(x, y))

    return reference


_UNIT = (-1.0, 1.0)
_SMALL = (-4.0, 4.0)
_MEDIUM = (-10.0, 10.0)
_POSITIVE = (0.01, 100.0)

TRANSCENDENTAL = [
    Function("sin", np.sin, (_MEDIUM,), (2, 2)),
    Function("cos", np.cos, (_MEDIUM,), (2, 2)),
    # NVIDIA counts from the rounded result, so its bounds allow half an ULP more than
    # they say. Only this function uses that.
    Function("tan", np.tan, (_MEDIUM,), (4, 2.5)),
    Function("asin", np.arcsin, (_UNIT,), (2, 2)),
    Function("acos", np.arccos, (_UNIT,), (2, 2)),
    Function("atan", np.arctan, (_MEDIUM,), (2, 2)),
    Function("sinh", np.sinh, (_SMALL,), (3, 2)),
    Function("cosh", np.cosh, (_SMALL,), (2, 1)),
    Function("tanh", np.tanh, (_SMALL,), (2, 1)),
    Function("exp", np.exp, (_MEDIUM,), (2, 1)),
    Function("exp2", np.exp2, (_MEDIUM,), (2, 1)),
    Function("exp10", lambda x: np.power(np.longdouble(10), x), (_SMALL,), (2, 1)),
    Function("log", np.log, (_POSITIVE,), (1, 1)),
    Function("log2", np.log2, (_POSITIVE,), (1, 1)),
    Function("log10", np.log10, (_POSITIVE,), (2, 1)),
    Function("pow", np.power, ((0.1, 10.0), _SMALL), (4, 2)),
    Function("atan2", np.arctan2, (_MEDIUM, _MEDIUM), (3, 2)),
]

CORRECTLY_ROUNDED = [
    Function("frem", np.fmod, ((-1000.0, 1000.0), (0.5, 10.0)), c_name="fmod"),
    Function("sqrt", np.sqrt, (_POSITIVE,)),
    Function("fabs", np.abs, (_MEDIUM,)),
    Function("floor", np.floor, (_MEDIUM,)),
    Function("ceil", np.ceil, (_MEDIUM,)),
    Function("trunc", np.trunc, (_MEDIUM,)),
    Function("rint", np.rint, (_MEDIUM,)),
    Function("nearbyint", np.rint, (_MEDIUM,)),
    Function("roundeven", np.rint, (_MEDIUM,), c_name="rint"),
    Function("round", _round_half_away, (_MEDIUM,)),
    Function("canonicalize", np.positive, (_MEDIUM,)),
    Function("copysign", np.copysign, (_MEDIUM, _MEDIUM)),
    Function("minnum", _ordered(np.fmin, -0.0), (_MEDIUM, _MEDIUM)),
    Function("maxnum", _ordered(np.fmax, 0.0), (_MEDIUM, _MEDIUM)),
    Function("minimum", _ordered(np.minimum, -0.0), (_MEDIUM, _MEDIUM)),
    Function("maximum", _ordered(np.maximum, 0.0), (_MEDIUM, _MEDIUM)),
    Function("minimumnum", _ordered(np.fmin, -0.0), (_MEDIUM, _MEDIUM)),
    Function("maximumnum", _ordered(np.fmax, 0.0), (_MEDIUM, _MEDIUM)),
]

FUNCTIONS = {function.name: function for function in TRANSCENDENTAL + CORRECTLY_ROUNDED}
