"""The constants of the error, gamma and Bessel functions, for `coefficients.py`.

Each polynomial's variable is the one that its routine computes.
"""

import functools
from collections.abc import Iterator

from minimax import (
    DOUBLE,
    SINGLE,
    Problem,
    Real,
    absolute,
    relative,
    rounded,
    split,
)
from mpmath import mp
from rust_constants import constant, polynomial, polynomials

HALF = mp.mpf(0.5)


def _scaled_erfc(pole: int, limit: float) -> Problem:
    def scaled(v: Real) -> Real:
        x = pole * (v + HALF) / (HALF - v)
        return (1 + 2 * x) * mp.erfc(x) * mp.exp(x * x)

    return Problem(
        lambda v: (scaled(v) - 1) / (v + HALF),
        lambda v: (v + HALF) / scaled(v),
        -HALF,
        mp.mpf(limit) / (limit + pole) - HALF,
    )


def error_functions() -> Iterator[str]:
    ratio = relative(lambda z: mp.erf(mp.sqrt(z)) / mp.sqrt(z), 0, 1)
    near = Problem(lambda z: ratio.target(z) - 1, ratio.weight, 0, mp.one)
    yield polynomial("ERF", "erf x = x + x·P(x²) for |x| ≤ 1", near, SINGLE, 7)
    far = Problem(
        lambda x: mp.log(mp.erfc(x), 2),
        lambda x: mp.ln2 * mp.erfc(x) / mp.erf(x),
        mp.one,
        mp.mpf(4),
    )
    yield polynomial("ERF_FAR", "erf x = 1 - 2^P(x) for 1 ≤ x ≤ 4", far, SINGLE, 6)
    whole = Problem(
        lambda x: -mp.log(mp.erfc(x)) / x - 1,
        lambda x: x * mp.erfc(x) / mp.erf(x),
        0,
        mp.mpf(6.01),
    )
    form = "erf x = 1 - e^-(x + x·P(x)) for 0 ≤ x ≤ 6"
    yield polynomial("ERF", form, whole, DOUBLE, 23)
    for bits, pole, limit, terms in ((SINGLE, 2, 10.25, 9), (DOUBLE, 4, 27.51, 22)):
        form = (
            f"(1 + 2x)·e^(x²)·erfc x = 1 + q·P(q - ½), with q = x/(x + {pole}), "
            f"for 0 ≤ x ≤ {limit}"
        )
        yield polynomial("ERFC", form, _scaled_erfc(pole, limit), bits, terms)


def _stirling_exponent(u: Real) -> Real:
    t = 1 / u - HALF
    return (mp.loggamma(t + HALF) - t * mp.log(t / mp.e)) / mp.ln2 - 1


def _log_gamma_over_zeros(v: Real) -> Real:
    d = (0.75 + 2.75 * v) / (1 - v)
    return mp.loggamma(1 + d) / (d * (d - 1))


def _stirling_series(z: Real) -> Real:
    x = 1 / mp.sqrt(z)
    leading = (x - HALF) * mp.log(x) - x + mp.log(2 * mp.pi) / 2
    return x * (mp.loggamma(x) - leading)


def gamma() -> Iterator[str]:
    for bits in (SINGLE, DOUBLE):
        first = rounded(1 / mp.ln2, bits - 8)
        comment = "1/ln 2. The first part is subtracted exactly from any larger log2 t."
        parts = [first, rounded(1 / mp.ln2 - first, bits)]
        yield constant("SHORT_LOG2_E", comment, bits, parts)
        yield constant("LN_PI", "ln π.", bits, split(mp.log(mp.pi), bits, 2))
    offset = rounded(mp.log(2 * mp.pi) / 2 - HALF, DOUBLE)
    yield constant("STIRLING_OFFSET", "(ln 2π - 1)/2.", DOUBLE, [offset])
    reciprocal = Problem(
        lambda f: (mp.rgamma(1 + f) - 1) / f, lambda f: f * mp.gamma(1 + f), -HALF, HALF
    )
    form = "1/Γ(1 + f) = 1 + f·P(f) for |f| ≤ ½"
    yield polynomial("RECIPROCAL_GAMMA", form, reciprocal, DOUBLE, 15, 3)
    for bits, low, high, terms in ((SINGLE, 0.5, 47, 8), (DOUBLE, 16.5, 189, 7)):
        form = f"Γ(t + ½) = 2·(t/e)^t·2^P(1/(t + ½)) for {low} ≤ t ≤ {high}"
        problem = absolute(_stirling_exponent, 1 / (high + HALF), 1 / (low + HALF))
        yield polynomial("GAMMA", form, problem, bits, terms)
    form = "ln Γ(1 + d) = d·(d - 1)·P((d - ¾)/(d + 2¾)) for -¼ ≤ d ≤ 3"
    near = relative(_log_gamma_over_zeros, -0.4, 0.392)
    yield from polynomials("LOG_GAMMA", form, near, 10, 23)
    series = Problem(
        _stirling_series,
        lambda z: mp.sqrt(z) / mp.loggamma(1 / mp.sqrt(z)),
        0,
        mp.one / 16,
    )
    form = "ln Γ(x) = (x - ½)·ln x - x + ½ ln 2π + P(1/x²)/x for x ≥ 4"
    yield from polynomials("STIRLING", form, series, 2, 8)


def _zeros(name: str, what: str, zeros: list[Real]) -> Iterator[str]:
    for bits in (SINGLE, DOUBLE):
        parts = [part for zero in zeros for part in split(zero, bits, 2)]
        yield constant(name, f"{what}, each in two parts.", bits, parts)


def first_kind(order: int, zero_count: int, single: int, double: int) -> Iterator[str]:
    squares = [mp.besseljzero(order, n + 1) ** 2 for n in range(zero_count)]
    yield from _zeros(f"J{order}_ZEROS", f"The squares of J{order}'s zeros", squares)

    def rest(t: Real) -> Real:
        x = mp.sqrt(64 - t)
        return mp.besselj(order, x) / x**order / mp.fprod(x * x - z for z in squares)

    form = f"J{order}(x) = {'x·' * order}∏(x² - zero²)·P(64 - x²) for |x| ≤ 8"
    yield from polynomials(f"J{order}", form, relative(rest, 0, 64), single, double)


def second_kind(order: int, single: int, double: int) -> Iterator[str]:
    zeros = [mp.besselyzero(order, n + 1) for n in range(3)]
    yield from _zeros(f"Y{order}_ZEROS", f"Y{order}'s first zeros", zeros)

    def rest(t: Real) -> Real:
        return mp.bessely(order, 5.5 - t) / mp.fprod(5.5 - t - z for z in zeros)

    form = f"Y{order}(x) = ∏(x - zero)·P(5½ - x) for 1½ ≤ x ≤ 8"
    yield from polynomials(f"Y{order}", form, relative(rest, -2.5, 4), single, double)


def _factor_of_logarithm(order: int, z: Real) -> Real:
    return 2 / mp.pi * mp.besselj(order, mp.sqrt(z)) / mp.sqrt(z) ** order


def second_kind_near_origin() -> Iterator[str]:
    zero = mp.besselyzero(0, 1)
    for bits in (SINGLE, DOUBLE):
        parts = [*split(1 / zero, bits, 2), rounded(-mp.log(zero), bits)]
        comment = "The reciprocal of Y0's first zero in two parts, and its logarithm."
        yield constant("Y0_ZERO_RECIPROCAL", comment, bits, parts)
    yield from _zeros("Y0_ZERO_SQUARE", "The square of Y0's first zero", [zero**2])

    def rest_of_y0(z: Real) -> Real:
        singular = _factor_of_logarithm(0, z) * mp.log(mp.sqrt(z) / zero)
        return (mp.bessely(0, mp.sqrt(z)) - singular) / (z - zero**2)

    def rest_of_y1(z: Real) -> Real:
        x = mp.sqrt(z)
        singular = x * _factor_of_logarithm(1, z) * mp.log(x) - 2 / mp.pi / x
        return (mp.bessely(1, x) - singular) / x

    for order in (0, 1):
        factor = relative(functools.partial(_factor_of_logarithm, order), 0, 2.25)
        form = f"2/π·J{order}(x) = {'x·' * order}P(x²) for x ≤ 1½"
        yield from polynomials(f"Y{order}_LOG", form, factor, 5, 9 - order)
    form = "Y0(x) = 2/π·J0(x)·ln(x/zero) + (x² - zero²)·P(x²) for x ≤ 1½"
    yield from polynomials("Y0_NEAR", form, relative(rest_of_y0, 0, 2.25), 5, 8)
    form = "Y1(x) = 2/π·(J1(x)·ln x - 1/x) + x·P(x²) for x ≤ 1½"
    yield from polynomials("Y1_NEAR", form, absolute(rest_of_y1, 0, 2.25), 5, 9)


def hankel(order: int) -> Iterator[str]:
    @functools.cache
    def amplitude(z: Real) -> Real:
        x = 1 / mp.sqrt(z)
        wave = mp.expj(x - (2 * order + 1) * mp.pi / 4)
        return mp.sqrt(x / 2) * mp.hankel1(order, x) / wave

    form = (
        f"part of √(x/2)·(J{order} + i·Y{order})(x) / e^i(x - {2 * order + 1}π/4) "
        "for x ≥ 8"
    )
    real = absolute(lambda z: amplitude(z).real, 0, 1 / 64)
    yield from polynomials(
        f"HANKEL{order}_P", f"P(1/x²) is the real {form}", real, 3, 11
    )
    imaginary = Problem(lambda z: amplitude(z).imag / mp.sqrt(z), mp.sqrt, 0, real.high)
    form = f"P(1/x²)/x is the imaginary {form}"
    yield from polynomials(f"HANKEL{order}_Q", form, imaginary, 3, 11)


def sections() -> list[Iterator[str]]:
    return [
        error_functions(),
        gamma(),
        first_kind(0, 3, 8, 14),
        first_kind(1, 2, 9, 14),
        second_kind(0, 16, 36),
        second_kind(1, 18, 38),
        second_kind_near_origin(),
        hankel(0),
        hankel(1),
    ]
