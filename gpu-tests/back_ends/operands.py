"""Operands, as bit patterns: all of them where they are few, and else the hard ones."""

import functools
import itertools

import numpy as np
from harness.types import FORMATS, Array, Format, Type

RANDOM = 1 << 11


def _generator() -> np.random.Generator:
    return np.random.default_rng(3)


def _around(patterns: Array) -> Array:
    return np.concatenate([patterns - 1, patterns, patterns + 1])


def _both_signs(fmt: Format, reals: Array) -> Array:
    return fmt.encode(np.concatenate([reals, -reals]))


def _any(ty: Type, random: np.random.Generator, count: int = RANDOM) -> Array:
    return random.integers(0, 1 << ty.bits, count, ty.storage)


def _every_combination(*columns: Array) -> list[Array]:
    return [grid.ravel() for grid in np.meshgrid(*columns)]


def _joined(*parts: list[Array]) -> list[Array]:
    return [np.concatenate(column) for column in zip(*parts, strict=True)]


def _landmarks(fmt: Format) -> Array:
    """Zeros, ones, the ends of each range and NaNs. A neighbour of infinity signals."""
    least, top = np.longdouble(2) ** (1 - fmt.max_exponent), fmt.max_exponent
    reals = [0, least * 2.0 ** (1 - fmt.precision), least, 0.5, 1, 3, 2.0**top, np.inf]
    return _both_signs(fmt, np.array([*reals, np.nan], np.longdouble))


def _short(fmt: Format, bits: int, powers: Array, random: np.random.Generator) -> Array:
    """Numbers of at most `bits` significant bits, near 2^`powers`."""
    significands = random.integers(1 << bits - 1, 1 << bits, powers.size)
    signs = random.choice(np.array([-1, 1], np.longdouble), powers.size)
    return fmt.encode(np.ldexp(signs * significands, powers + 1 - bits))


def _powers(fmt: Format, random: np.random.Generator, count: int = RANDOM) -> Array:
    top = fmt.max_exponent
    return random.integers(1 - top - fmt.precision, top + 1, count)


@functools.cache
def singles(fmt: Format) -> list[Array]:
    """Also the ties of rounding to an integer, and the limits of each integer type."""
    if fmt.bits == 16:
        return [np.arange(1 << 16, dtype=np.uint16)]
    random = _generator()
    powers = np.exp2(np.arange(-2, 66, dtype=np.longdouble))
    reals = [np.arange(0, 20, 0.5), powers, powers + 0.5, powers - 0.5, powers + 1]
    hard = [_landmarks(fmt), _both_signs(fmt, np.concatenate(reals))]
    ordinary = [
        fmt.encode(random.uniform(-150, 150, RANDOM)),
        fmt.encode(1 + random.normal(0, 0.01, RANDOM)),
        _short(fmt, fmt.precision, random.integers(-4, 66, RANDOM), random),
        _any(fmt, random) >> fmt.bits - fmt.precision,
    ]
    return [np.concatenate([*map(_around, hard), *ordinary, _any(fmt, random)])]


@functools.cache
def narrowed(wide: Format, narrow: Format) -> list[Array]:
    """The midpoints of `narrow`'s numbers, and what lies just beside them."""
    random = _generator()
    below = singles(narrow)[0]
    with np.errstate(invalid="ignore"):
        reals = narrow.decode(below)
        midpoints = wide.encode(reals + np.copysign(narrow.ulp(reals) / 2, reals))
    nudges = (1 << random.integers(0, wide.precision, below.size)).astype(wide.storage)
    return [np.concatenate([*singles(wide), _around(midpoints), midpoints + nudges])]


@functools.cache
def pairs(fmt: Format) -> list[Array]:
    random, bits = _generator(), fmt.precision
    powers, near = _powers(fmt, random), random.integers(-bits - 3, bits + 3, RANDOM)
    special = _around(_landmarks(fmt))
    return _joined(
        _every_combination(special, special),
        [_any(fmt, random), _any(fmt, random)],
        # Sums that cancel or tie; then products and quotients that tie or leave the range.
        [_short(fmt, bits, powers, random), _short(fmt, bits, powers + near, random)],
        [_short(fmt, bits // 2 + 1, each, random) for each in (powers, near)],
        [_short(fmt, bits, each, random) for each in (powers, near)],
        [_short(fmt, bits, random.integers(-14, 4, RANDOM), random) for _ in "ab"],
    )


@functools.cache
def quiet_pairs(fmt: Format) -> list[Array]:
    quiet = fmt.storage.type(1 << fmt.precision - 2)
    return [np.where(np.isnan(fmt.decode(x)), x | quiet, x) for x in pairs(fmt)]


@functools.cache
def triples(fmt: Format) -> list[Array]:
    """For `a * b + c`: above all, ties that only a distant term decides."""
    random, bits = _generator(), fmt.precision
    parts = [_every_combination(*[_landmarks(fmt)] * 3)]
    for factor_bits, reach in itertools.product(
        (bits // 2 + 1, bits), (4, 3 * bits + 9)
    ):
        powers = _powers(fmt, random) + 1
        offsets = random.integers(-reach, min(reach, bits + 3), RANDOM)
        factors = [_short(fmt, factor_bits, (powers + n) // 2, random) for n in (0, 1)]
        parts.append([*factors, _short(fmt, bits, powers + offsets, random)])
    a, b, _ = parts[-1]
    with np.errstate(invalid="ignore"):
        parts.append([a, b, fmt.encode(-fmt.decode(a) * fmt.decode(b))])
    parts.append(
        [_short(fmt, bits, random.integers(-16, 2, RANDOM), random) for _ in "abc"]
    )
    return _joined(*parts)


@functools.cache
def scalings(fmt: Format) -> list[Array]:
    """For `ldexp`: results near both ends of the range, and exponents far beyond."""
    random, span = _generator(), 2 * fmt.max_exponent + fmt.precision + 3
    far = np.array([1 << 15, 1 << 16, (1 << 16) + 1, 3 * span, (1 << 31) - 1])
    extremes = np.concatenate([[0, -(1 << 31)], far, -far])
    powers = _powers(fmt, random, 2 * RANDOM)
    to_subnormal = (
        -fmt.max_exponent - powers - random.integers(0, fmt.precision + 2, 2 * RANDOM)
    )
    reals, exponents = _joined(
        _every_combination(_around(_landmarks(fmt)), extremes),
        [_any(fmt, random), random.integers(-span, span, RANDOM)],
        [_short(fmt, fmt.precision, powers, random), to_subnormal],
    )
    return [reals, exponents.astype(np.uint32)]


@functools.cache
def integers(ty: Type) -> list[Array]:
    """Also those at and beside the midpoints of each floating-point format."""
    if ty.bits <= 16:
        return [np.arange(1 << ty.bits, dtype=ty.storage)]
    random = _generator()
    parts = [_any(ty, random), _integer_landmarks(ty)]
    for bits in (fmt.precision for fmt in FORMATS if fmt.precision < ty.bits):
        odd = random.integers(1 << bits, 2 << bits, RANDOM // 4, ty.storage) | 1
        shifts = random.integers(0, ty.bits - bits, odd.size, ty.storage)
        parts += [_around(odd << shifts), _around(-(odd << shifts))]
    return [np.concatenate(parts)]


def _integer_landmarks(ty: Type, step: int = 1) -> Array:
    shifts = np.array([*range(0, ty.bits, step), ty.bits - 1], ty.storage)
    powers = np.ones_like(shifts) << shifts
    return np.unique(_around(np.concatenate([powers, -powers])))


@functools.cache
def integer_pairs(ty: Type) -> list[Array]:
    if ty.bits == 8:
        return _every_combination(*integers(ty), *integers(ty))
    random, special = _generator(), _integer_landmarks(ty, ty.bits // 8)

    def of_any_length() -> Array:
        shifts = random.integers(0, ty.bits, RANDOM, ty.storage)
        signs = random.choice([1, -1], RANDOM).astype(ty.storage)
        numbers: Array = (_any(ty, random) >> shifts) * signs
        return numbers

    return _joined(
        _every_combination(special, special),
        [_any(ty, random), _any(ty, random)],
        [of_any_length(), of_any_length()],
    )
