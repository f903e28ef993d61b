#!/usr/bin/env python3
"""Derives the constants of the built-in routines that need no tuning. Needs mpmath."""

from collections.abc import Iterator, Sequence

import rust_file
from minimax import (
    DOUBLE,
    SINGLE,
    Problem,
    Real,
    even_tail,
    fit,
    odd_tail,
    relative,
    rounded,
    split,
)
from mpmath import mp

HEADER = """\
//! Written by `tools/coefficients.py`. Polynomials run from the constant term up, and their
//! errors are those of the approximation alone. Sums run from the largest part down.

#![allow(clippy::approx_constant)]
"""

HALF = mp.mpf(0.5)
# Rounding x·2/π to the wrong side leaves a remainder a little over π/4.
OCTANT = {SINGLE: mp.pi / 4 + 0.006, DOUBLE: mp.pi / 4 + 0.0002}
# The largest (m - 1)/(m + 1) for m in [√½, √2], with room for cutting at a high word.
ATANH_LIMIT = 3 - 2 * mp.sqrt(2) + 1e-6
HALF_LN_2 = mp.ln2 / 2 + 1e-5


def constant(name: str, comment: str, bits: int, values: Sequence[Real]) -> str:
    write = rust_file.single_literal if bits == SINGLE else rust_file.literal
    full_name = f"{name}_{'F32' if bits == SINGLE else 'F64'}"
    array = rust_file.array(full_name, "f64", [write(float(v)) for v in values])
    return f"/// {comment}\n{array}\n"


def polynomial(
    name: str, form: str, problem: Problem, bits: int, terms: int, short: int = 0
) -> str:
    coefficients = fit(problem, terms, bits, short)
    error = float(mp.log(problem.worst_error(coefficients), 2))
    return constant(name, f"{form}, relative error 2^{error:.1f}.", bits, coefficients)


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
    short_ln_2 = rounded(mp.ln2, 42)
    comment = "ln 2. The first part times an 11-bit integer is exact."
    yield constant("LN_2", comment, DOUBLE, [short_ln_2, mp.ln2 - short_ln_2])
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
    form = "atan t = t + t³·P(t²) for |t| ≤ "
    yield polynomial("ATAN", form + "1", odd_tail(mp.atan, mp.one), SINGLE, 8)
    yield polynomial("ATAN", form + "½", odd_tail(mp.atan, HALF), DOUBLE, 12, 5)
    yield polynomial("ATAN_COARSE", form + "1", odd_tail(mp.atan, mp.one), SINGLE, 5)


def exponential() -> Iterator[str]:
    form = "sinh r = r + r³·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("SINH", form, odd_tail(mp.sinh, HALF_LN_2), DOUBLE, 5, 2)
    form = "cosh r = 1 + r²·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("COSH", form, even_tail(mp.cosh, HALF_LN_2), DOUBLE, 5, 1)
    form = "tanh r = r + r³·P(r²) for |r| ≤ ½ ln 2"
    yield polynomial("TANH", form, odd_tail(mp.tanh, HALF_LN_2), DOUBLE, 8, 3)
    limit = HALF + 0.001
    exp2 = Problem(lambda r: (2**r - 1) / r, lambda r: r / 2**r, -limit, limit)
    for bits, terms, short in ((SINGLE, 6, 0), (DOUBLE, 11, 3)):
        yield polynomial(
            "EXP2", "2^r = 1 + r·P(r) for |r| ≤ ½", exp2, bits, terms, short
        )


def _logarithm_tail(base: Real) -> Problem:
    return Problem(
        lambda f: (mp.log(1 + f) - f) / f**2 / mp.log(base),
        lambda f: f**2 / mp.log(1 + f, base),
        mp.sqrt(HALF) - 1 - 1e-4,
        mp.sqrt(2) - 1 + 1e-4,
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
    for name, base in (("LOG", mp.e), ("LOG2", 2)):
        form = f"{name.lower()}(1 + f) = f/ln {name[3:] or 'e'} + f²·P(f) for √½ ≤ 1 + f ≤ √2"
        yield polynomial(name, form, _logarithm_tail(base), SINGLE, 9)
    near_one = relative(lambda f: mp.log(1 + f, 2) / f, -1 / 32, 1 / 32)
    form = "log2(1 + f) = f·P(f) for |f| ≤ 1/32"
    yield polynomial("LOG2_NEAR_ONE", form, near_one, SINGLE, 3)


def generate() -> str:
    return "\n".join([HEADER, *sums(), *circular(), *exponential(), *logarithmic()])


if __name__ == "__main__":
    rust_file.main(__doc__, "coefficients.rs", generate)
