#!/usr/bin/env python3
"""Derives the constants of the built-in routines that need no tuning. Needs mpmath."""

from collections.abc import Iterator

import rust_file
import special_coefficients
from minimax import (
    DOUBLE,
    SINGLE,
    Problem,
    Real,
    even_tail,
    odd_tail,
    relative,
    rounded,
    split,
)
from mpmath import mp
from rust_constants import HEADER, constant, polynomial, polynomials

HALF = mp.mpf(0.5)
# Rounding x·2/π to the wrong side leaves a remainder a little over π/4.
OCTANT = {SINGLE: mp.pi / 4 + 0.006, DOUBLE: mp.pi / 4 + 0.0002}
# The largest (m - 1)/(m + 1) for m in [√½, √2], with room for cutting at a high word.
ATANH_LIMIT = 3 - 2 * mp.sqrt(2) + 1e-6
HALF_LN_2 = mp.ln2 / 2 + 1e-5


def sums() -> Iterator[str]:
    for bits in (SINGLE, DOUBLE):
        comment = "π/2. Every part is positive, so subtracting 0 times it keeps a -0."
        yield constant("HALF_PI", comment, bits, split(mp.pi / 2, bits, 3, "d"))
        yield constant("LOG2_E", "1/ln 2.", bits, split(1 / mp.ln2, bits, 2))
    factors = (mp.one + mp.ldexp(n, 1 - SINGLE) for n in range(1, 4096))
    pairs = [(a, rounded(mp.pi / 2 / a, SINGLE)) for a in factors]
    best = min(pairs, key=lambda pair: abs(pair[0] * pair[1] - mp.pi / 2))
    comment = "Two numbers whose exact product is far closer to π/2 than any `float`."
    yield constant("HALF_PI_FACTORS", comment, SINGLE, best)
    for bits, short in ((SINGLE, 15), (DOUBLE, 42)):
        for name, value in (("ln 2", mp.ln2), ("log10 2", mp.log10(2))):
            first = rounded(value, short, "d")
            comment = f"{name}. The first part times any exponent is exact."
            parts = [first, rounded(value - first, bits)]
            yield constant(name.upper().replace(" ", "_"), comment, bits, parts)
        yield constant("LOG10_E", "1/ln 10.", bits, split(1 / mp.ln10, bits, 2))
    yield constant("LOG2_10", "log2 10.", SINGLE, split(mp.log(10, 2), SINGLE, 2))
    yield constant("THIRD", "1/3.", DOUBLE, split(mp.one / 3, DOUBLE, 2))
    with mp.workprec(1400):
        fraction = int(mp.ldexp(1 / (2 * mp.pi), 64 * 19))
    words = [f"0x{(fraction >> 64 * n) % 2**64:019_x}" for n in reversed(range(20))]
    yield "/// 1/2π in fixed point: the integer part, then 1,216 bits of fraction."
    yield rust_file.array("TURNS_PER_RADIAN", "u64", words) + "\n"


def _tangent_fraction() -> Iterator[str]:
    """Lambert's continued fraction gives the denominator; the numerator is fitted."""
    older, newer = [1, 0, 0, 0, 0], [1, 0, 0, 0, 0]
    for odd in range(3, 19, 2):
        shifted = [0, *older[:-1]]
        older, newer = newer, [odd * a - b for a, b in zip(newer, shifted, strict=True)]
    tail = [rounded(mp.mpf(c) / newer[0], DOUBLE) for c in newer[1:]]
    yield constant("TAN_DENOMINATOR", "Q(r) = 1 + r²·P(r²).", DOUBLE, tail)
    numerator = odd_tail(
        lambda r: mp.tan(r) * mp.polyval([*tail[::-1], 1], r * r), OCTANT[DOUBLE]
    )
    form = "Q(r)·tan r = r + r³·P(r²) for |r| ≤ π/4"
    yield polynomial("TAN_NUMERATOR", form, numerator, DOUBLE, 4, 1)


def circular() -> Iterator[str]:
    for bits, terms, short in ((SINGLE, 3, 0), (DOUBLE, 6, 1)):
        form = "sin r = r + r³·P(r²) for |r| ≤ π/4"
        yield polynomial(
            "SIN", form, odd_tail(mp.sin, OCTANT[bits]), bits, terms, short
        )
    for bits, terms, short in ((SINGLE, 4, 0), (DOUBLE, 7, 2)):
        form = "cos r = 1 + r²·P(r²) for |r| ≤ π/4"
        yield polynomial(
            "COS", form, even_tail(mp.cos, OCTANT[bits]), bits, terms, short
        )
    form = "tan r = r + r³·P(r²) for |r| ≤ π/4"
    yield polynomial("TAN", form, odd_tail(mp.tan, OCTANT[SINGLE]), SINGLE, 6)
    yield from _tangent_fraction()
    form = "asin s = s + s³·P(s²) for |s| ≤ ½"
    yield polynomial("ASIN", form, odd_tail(mp.asin, HALF), DOUBLE, 12, 5)
    form = "asin s = s + s³·P(s²) for |s| ≤ 0.57"
    yield polynomial("ASIN", form, odd_tail(mp.asin, mp.mpf(0.57)), SINGLE, 6)
    form = "atan t = t + t³·P(t²) for |t| ≤ "
    yield polynomial("ATAN", form + "1", odd_tail(mp.atan, mp.one), SINGLE, 8)
    yield polynomial("ATAN", form + "½", odd_tail(mp.atan, HALF), DOUBLE, 12, 5)
    yield polynomial("ATAN_COARSE", form + "1", odd_tail(mp.atan, mp.one), SINGLE, 5)


def half_turns() -> Iterator[str]:
    for bits, terms, short in ((SINGLE, 4, 0), (DOUBLE, 7, 1)):
        form = "sin πr = π·r + r·P(r²) for |r| ≤ ¼, where π is rounded"
        yield polynomial("SIN_PI", form, _sine_tail(bits), bits, terms, short)
    form = "cos πr = 1 + r²·P(r²) for |r| ≤ ¼"
    yield from polynomials("COS_PI", form, even_tail(mp.cospi, HALF / 2), 4, 7, 1)


def _sine_tail(bits: int) -> Problem:
    ratio = relative(lambda z: mp.sinpi(mp.sqrt(z)) / mp.sqrt(z), 0, 1 / 16)
    pi = rounded(mp.pi, bits)
    return Problem(lambda z: ratio.target(z) - pi, ratio.weight, 0, ratio.high)


def _exponential_tail(base: Real) -> Problem:
    limit = HALF_LN_2 / mp.log(base)
    return Problem(lambda r: (base**r - 1) / r, lambda r: r / base**r, -limit, limit)


def exponential() -> Iterator[str]:
    form = "sinh r = r + r³·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("SINH", form, odd_tail(mp.sinh, HALF_LN_2), DOUBLE, 5, 2)
    form = "cosh r = 1 + r²·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("COSH", form, even_tail(mp.cosh, HALF_LN_2), DOUBLE, 5, 1)
    form = "tanh r = r + r³·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("TANH", form, odd_tail(mp.tanh, HALF_LN_2), DOUBLE, 8, 3)
    form = "sinh x = x + x³·P(x²) for |x| ≤ 1"
    yield polynomial("SINH", form, odd_tail(mp.sinh, mp.one), SINGLE, 3)
    form = "tanh x = x + x³·P(x²) for |x| ≤ 0.625"
    yield polynomial("TANH", form, odd_tail(mp.tanh, mp.mpf(0.625)), SINGLE, 5)
    form = "e^r = 1 + r·P(r) for |r| ≤ ½ ln 2"
    yield from polynomials("EXP", form, _exponential_tail(mp.e), 6, 11, 3)
    form = "10^r = 1 + r·P(r) for |r| ≤ ½ log10 2"
    yield from polynomials("EXP10", form, _exponential_tail(mp.mpf(10)), 6, 11, 3)
    limit = mp.mpf(0.407)
    expm1 = Problem(
        lambda r: (mp.expm1(r) - r) / r**2, lambda r: r**2 / mp.expm1(r), -limit, limit
    )
    form = "e^r - 1 = r + r²·P(r) for |r| ≤ 0.407"
    yield from polynomials("EXPM1", form, expm1, 6, 11, 3)
    limit = HALF + 0.001
    exp2 = Problem(lambda r: (2**r - 1) / r, lambda r: r / 2**r, -limit, limit)
    for bits, terms, short in ((SINGLE, 6, 0), (DOUBLE, 11, 3)):
        yield polynomial(
            "EXP2", "2^r = 1 + r·P(r) for |r| ≤ ½", exp2, bits, terms, short
        )


def _logarithm_tail(base: Real, low: Real, high: Real) -> Problem:
    return Problem(
        lambda f: (mp.log(1 + f) - f) / f**2 / mp.log(base),
        lambda f: f**2 / mp.log(1 + f, base),
        low - 1 - 1e-4,
        high - 1 + 1e-4,
    )


def logarithmic() -> Iterator[str]:
    atanh, domain = odd_tail(mp.atanh, ATANH_LIMIT), "for |s| ≤ 3 - 2√2"
    form = f"atanh s = s + s³·P(s²) {domain}"
    yield polynomial("ATANH", form, atanh, SINGLE, 4)
    yield polynomial("ATANH", form, atanh, DOUBLE, 7, 3)
    tail = Problem(
        lambda z: (atanh.target(z) - mp.one / 3) / z, lambda z: z * z, 0, atanh.high
    )
    form = f"atanh s = s + s³/3 + s⁵·P(s²) {domain}"
    yield polynomial("ATANH_TAIL", form, tail, DOUBLE, 7, 2)
    for name, base, terms in (("LOG", mp.e, 9), ("LOG2", 2, 9), ("LOG10", 10, 8)):
        form = f"{name.lower()}(1 + f) = f/ln {name[3:] or 'e'} + f²·P(f) for √½ ≤ 1 + f ≤ √2"
        tail = _logarithm_tail(base, mp.sqrt(HALF), mp.sqrt(2))
        yield polynomial(name, form, tail, SINGLE, terms)
    form = "log(1 + f) = f + f²·P(f) for -¼ ≤ f ≤ ½"
    tail = _logarithm_tail(mp.e, mp.mpf(0.75), mp.mpf(1.5))
    yield polynomial("LOG1P", form, tail, SINGLE, 9)
    form = "atanh s = s + s³·P(s²) for |s| ≤ ⅕"
    yield polynomial("ATANH_WIDE", form, odd_tail(mp.atanh, mp.one / 5), DOUBLE, 7, 1)
    near_one = relative(lambda f: mp.log(1 + f, 2) / f, -1 / 32, 1 / 32)
    form = "log2(1 + f) = f·P(f) for |f| ≤ 1/32"
    yield polynomial("LOG2_NEAR_ONE", form, near_one, SINGLE, 3)


def main() -> None:
    check = rust_file.argument_parser(__doc__).parse_args().check
    files = {
        "elementary": [sums(), circular(), half_turns(), exponential(), logarithmic()],
        "special": special_coefficients.sections(),
    }
    for name, sections in files.items():
        constants = (line for section in sections for line in section)
        source = "\n".join([HEADER, *constants])
        rust_file.update(f"coefficients/{name}.rs", source, check)


if __name__ == "__main__":
    main()
