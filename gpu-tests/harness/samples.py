"""Operands for the math functions: special values, hard cases and ordinary ones."""

import functools
import itertools
import math

import numpy as np

from harness.functions import Function
from harness.kernels import TABLE_SIZE
from harness.target import TARGET
from harness.types import DOUBLE, Array, Format

PI = 4 * np.arctan(np.longdouble(1))
# The double that lies nearest to a multiple of π/2.
NEAREST_TO_RIGHT_ANGLE = math.ldexp(6381956970095103, 797)


def affordable(count: int) -> int:
    """How many samples to take where a real GPU gets `count`."""
    return count // 64 if TARGET.is_amd else count


RANDOM = affordable(1 << 16)


def _with_neighbours(fmt: Format, reals: Array) -> Array:
    patterns = fmt.encode(np.concatenate([reals, -reals]))
    return np.concatenate([patterns, patterns - 1, patterns + 1])


def _special(fmt: Format) -> Array:
    """Zeros, infinities, NaNs, the ends of each range and small integers and halves."""
    top, bits = fmt.max_exponent, fmt.precision
    exponents = [2 - top - bits, 1 - top, -1, 0, 1, bits - 1, bits, top - 1, top]
    reals = [0, np.inf, np.nan, 1.5, 2.5, 3, 5, 10, *np.exp2(exponents)]
    return _with_neighbours(fmt, np.array(reals))


@functools.cache
def _landmarks(fmt: Format) -> Array:
    """Where a reduction cancels, a method changes, or a result leaves its range."""
    top = fmt.max_exponent
    powers = np.arange(2 - top - fmt.precision, top + 3, dtype=np.longdouble)
    counts = np.concatenate(
        [
            np.arange(affordable(4096)),
            np.rint(np.geomspace(4096, 2**46, affordable(50_000))),
        ]
    )
    multiples = counts * PI / 4
    extra = np.array([NEAREST_TO_RIGHT_ANGLE if fmt is DOUBLE else 0])
    reals = [multiples, np.exp2(powers), np.exp2(powers + 0.5), powers, extra]
    return _with_neighbours(fmt, np.concatenate([*reals, powers * np.log(2) / 2]))


def _random(
    fmt: Format, limits: tuple[float, float], random: np.random.Generator, count: int
) -> Array:
    signs = random.choice([-1, 1], (2, count))
    return np.concatenate(
        [
            fmt.encode(random.uniform(*limits, count)),
            fmt.encode(random.uniform(-2, 2, count)),
            fmt.encode(signs[0] * np.exp2(random.uniform(-12, 45, count))),
            fmt.encode(
                1 + signs[1] * np.exp2(random.uniform(-fmt.precision, 0, count))
            ),
            random.integers(0, 1 << fmt.bits, count, fmt.storage),
        ]
    )


def _hard_powers(fmt: Format, random: np.random.Generator, count: int) -> list[Array]:
    """Bases near 1 raised to the ends of the range, which magnifies every error."""
    near_roots = np.exp2(
        random.choice([-0.5, 0.5], count) + random.normal(0, 1e-6, count)
    )
    bases = fmt.encode(
        np.where(np.arange(count) % 8, random.uniform(0.6, 1.6, count), near_roots)
    )
    reach = random.uniform(-1.2, 1.05, count) * fmt.max_exponent
    with np.errstate(divide="ignore"):
        return [bases, fmt.encode(reach / np.log2(fmt.decode(bases)))]


def ordinary(function: Function, fmt: Format, lanes: int = 1) -> list[Array]:
    """A benchmark's table for each operand, from its ordinary range."""
    random = np.random.default_rng(1)
    size = TABLE_SIZE * lanes
    return [fmt.encode(random.uniform(*limits, size)) for limits in function.ranges]


def inputs(function: Function, fmt: Format, count: int = RANDOM) -> list[Array]:
    """One array an operand, of a length that suits vectors of up to four lanes."""
    if fmt.bits == 16 and len(function.ranges) == 1:
        return [np.arange(1 << 16, dtype=np.uint16)]
    random = np.random.default_rng(2)
    parts = [[_random(fmt, limits, random, count) for limits in function.ranges]]
    if len(function.ranges) == 1:
        parts += [[_special(fmt)], [_landmarks(fmt)]]
    else:
        pairs = np.array(list(itertools.product(_special(fmt), repeat=2)))
        parts += [list(pairs.T), [random.permutation(column) for column in parts[0]]]
        parts += [_hard_powers(fmt, random, count)]
    columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
    return [np.resize(column, -(-column.size // 4) * 4) for column in columns]


def specified(function: Function, fmt: Format) -> list[Array]:
    """Without the operands for which LLVM leaves the result open."""
    columns = inputs(function, fmt)
    if function.name not in ("minnum", "maxnum"):
        return columns
    x, y = map(fmt.decode, columns)
    quiet = [fmt.encode(np.where(np.isnan(v), np.nan, v)) for v in (x, y)]
    return [column[(x != 0) | (y != 0)] for column in quiet]
