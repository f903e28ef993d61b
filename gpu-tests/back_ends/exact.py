"""References in long doubles and Python's numbers, which owe nothing to LLVM."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from harness.types import DOUBLE, Array, Format


def rounded(fmt: Format, reals: Array) -> Array:
    return fmt.decode(fmt.encode(reals))


def in_format(fmt: Format, function: Callable[..., Array]) -> Callable[..., Array]:
    """A basic operation. A long double is too short to round a double's a second time."""
    if fmt is DOUBLE:
        return lambda *xs: function(*(x.astype(float) for x in xs)).astype(
            np.longdouble
        )
    return lambda *xs: rounded(fmt, function(*xs))


def _rounded_to_odd(number: Fraction) -> np.longdouble:
    """`number`, whose denominator is a power of two, to 62 bits."""
    dropped = max(number.numerator.bit_length() - 62, 0)
    kept, rest = divmod(number.numerator, 1 << dropped)
    power = dropped + 1 - number.denominator.bit_length()
    result: np.longdouble = np.ldexp(np.longdouble(kept | bool(rest)), power)
    return result


def fma(a: Array, b: Array, c: Array) -> Array:
    result: Array = a * b + c
    for row in np.flatnonzero(np.isfinite(result) & (a * b != 0)):
        x, y, z = (Fraction(float(column[row])) for column in (a, b, c))
        result[row] = _rounded_to_odd(x * y + z)
    return result


def round_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def minimum_number(x: Array, y: Array) -> Array:
    return np.where(x == y, np.where(np.signbit(x), x, y), np.fmin(x, y))


def maximum_number(x: Array, y: Array) -> Array:
    return -minimum_number(-x, -y)


def minimum(x: Array, y: Array) -> Array:
    return np.where(np.isnan(x) | np.isnan(y), np.nan, minimum_number(x, y))


def maximum(x: Array, y: Array) -> Array:
    return -minimum(-x, -y)


def signed(bits: Array) -> Array:
    return bits.view(f"i{bits.itemsize}")


def integer_limits(bits: int, is_signed: bool) -> tuple[np.longdouble, np.longdouble]:
    least = -(np.longdouble(2) ** (bits - 1)) if is_signed else np.longdouble(0)
    return least, least + (np.longdouble(2) ** bits - 1)


def integer_bits(whole: Array) -> Array:
    """Whole long doubles in 64-bit two's complement."""
    magnitudes = abs(whole).astype(np.uint64)
    return np.where(whole < 0, -magnitudes, magnitudes)
