"""Spells numbers and fitted polynomials as the constants of a Rust file."""

from collections.abc import Iterator, Sequence

import rust_file
from minimax import DOUBLE, SINGLE, Problem, Real, fit
from mpmath import mp

HEADER = """\
//! Written by `tools/coefficients.py`. Polynomials run from the constant term up, and their
//! errors are those of the approximation alone, relative to the function's result. Sums run from
//! the largest part down.

#![allow(clippy::approx_constant)]
"""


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
    return constant(name, f"{form}, error 2^{error:.1f}.", bits, coefficients)


def polynomials(
    name: str, form: str, problem: Problem, single: int, double: int, short: int = 0
) -> Iterator[str]:
    """One for `float` and one for `double`, with these numbers of terms."""
    yield polynomial(name, form, problem, SINGLE, single)
    yield polynomial(name, form, problem, DOUBLE, double, short)
