"""Near-minimax polynomials whose coefficients are floating-point numbers.

All arithmetic is mpmath's, so every machine gets the same digits.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mpmath import mp

mp.prec = 256

Real = Any
SINGLE, DOUBLE = 24, 53
# A double whose low word is zero fits in an NVIDIA instruction as an immediate.
HIGH_WORD = 21
NODES = 96
LAWSON_ROUNDS = 16


def rounded(value: Real, bits: int, direction: str = "n") -> Real:
    return mp.fadd(value, 0, prec=bits, rounding=direction)


def split(value: Real, bits: int, parts: int, direction: str = "n") -> list[Real]:
    """`value` as a sum of floating-point numbers, the largest first."""
    terms: list[Real] = []
    for _ in range(parts):
        terms.append(rounded(value - sum(terms), bits, direction))
    return terms


@dataclass(frozen=True)
class Sample:
    z: Real
    target: Real
    weight: Real

    def error(self, coefficients: Sequence[Real]) -> Real:
        return abs(self.weight * (mp.polyval(coefficients[::-1], self.z) - self.target))


@dataclass(frozen=True)
class Problem:
    """Find P that makes `weight(z) * (P(z) - target(z))` small on [low, high]."""

    target: Callable[[Real], Real]
    weight: Callable[[Real], Real]
    low: Real
    high: Real

    def samples(self, count: int) -> list[Sample]:
        """At the Chebyshev nodes."""
        middle, radius = (self.high + self.low) / 2, (self.high - self.low) / 2
        nodes = (middle + radius * mp.cospi((i + 0.5) / count) for i in range(count))
        return [Sample(z, self.target(z), self.weight(z)) for z in nodes]

    def worst_error(self, coefficients: Sequence[Real]) -> Real:
        return max(sample.error(coefficients) for sample in self.samples(4 * NODES))


def _solve_symmetric(matrix: list[list[Real]], right: list[Real]) -> list[Real]:
    """Cholesky's method on lists, which is many times faster than on mpmath's matrices."""
    lower: list[list[Real]] = []
    for row in [*matrix, right]:
        new: list[Real] = []
        for entry, earlier in zip(row, lower, strict=False):
            new.append((entry - mp.fdot(new, earlier[:-1])) / earlier[-1])
        if row is not right:
            lower.append([*new, mp.sqrt(row[len(new)] - mp.fdot(new, new))])
    for n in reversed(range(len(new))):
        column = [later[n] for later in lower[n + 1 :]]
        new[n] = (new[n] - mp.fdot(column, new[n + 1 :])) / lower[n][n]
    return new


class _LeastSquares:
    def __init__(
        self,
        samples: Sequence[Sample],
        powers: Sequence[Sequence[Real]],
        emphasis: Sequence[Real],
    ) -> None:
        terms = (len(powers) + 1) // 2
        weights = [e * s.weight**2 for e, s in zip(emphasis, samples, strict=True)]
        targets = [w * s.target for w, s in zip(weights, samples, strict=True)]
        self.moments = [mp.fdot(weights, row) for row in powers]
        self.projections = [mp.fdot(targets, row) for row in powers[:terms]]

    def solve(self, fixed: dict[int, Real]) -> list[Real]:
        terms = range(len(self.projections))
        free = [n for n in terms if n not in fixed]
        gram = [[self.moments[i + j] for j in free] for i in free]
        rest = [
            self.projections[i] - sum(c * self.moments[i + j] for j, c in fixed.items())
            for i in free
        ]
        solution = fixed | dict(zip(free, _solve_symmetric(gram, rest), strict=True))
        return [solution[n] for n in terms]


def fit(problem: Problem, terms: int, bits: int, short: int = 0) -> list[Real]:
    """Coefficients from the constant term up; the last `short` have a zero low word.

    Lawson's reweighting turns least squares into minimax. The coefficients are then
    rounded one at a time, so that those still free make up for each rounding.
    """
    samples, emphasis = problem.samples(NODES), [mp.one] * NODES
    powers = [[sample.z**n for sample in samples] for n in range(2 * terms - 1)]
    for _ in range(LAWSON_ROUNDS):
        system = _LeastSquares(samples, powers, emphasis)
        ideal = system.solve({})
        errors = [sample.error(ideal) for sample in samples]
        scale = max(errors)
        emphasis = [
            e * error / scale for e, error in zip(emphasis, errors, strict=True)
        ]
    plan = [(terms - 1 - n, HIGH_WORD) for n in range(short)]
    plan += [(n, bits) for n in range(terms - short)]
    fixed: dict[int, Real] = {}
    for n, width in plan:
        fixed[n] = rounded(system.solve(fixed)[n], width)
    return [fixed[n] for n in range(terms)]


def odd_tail(function: Callable[[Real], Real], limit: Real) -> Problem:
    """`function(x) = x + x³·P(x²)` for |x| ≤ `limit`, in relative error."""

    def ratio(z: Real) -> Real:
        return function(mp.sqrt(z)) / mp.sqrt(z)

    return Problem(lambda z: (ratio(z) - 1) / z, lambda z: z / ratio(z), 0, limit**2)


def even_tail(function: Callable[[Real], Real], limit: Real) -> Problem:
    """`function(x) = 1 + x²·P(x²)` for |x| ≤ `limit`, in relative error."""
    return odd_tail(lambda x: x * function(x), limit)


def relative(function: Callable[[Real], Real], low: Real, high: Real) -> Problem:
    """`function(x) = P(x)` on [low, high], in relative error."""
    function = functools.cache(function)
    return Problem(function, lambda x: 1 / function(x), mp.mpf(low), mp.mpf(high))


def absolute(function: Callable[[Real], Real], low: Real, high: Real) -> Problem:
    """`function(x) = P(x)` on [low, high], in absolute error."""
    return Problem(function, lambda _: mp.one, mp.mpf(low), mp.mpf(high))
