#!/usr/bin/env python3
"""Finds constants with which each 16-bit routine rounds all 65,536 inputs correctly.

A routine in f32 misrounds the few inputs whose result lies almost midway between two
16-bit numbers. Which ones depends on the last bits of its constants, so a seeded random
search over those bits finds a set with none. It runs the routines themselves, as
`gpupasses-export cuda` prints them. Needs an NVIDIA GPU from sm_80, nvcc, CuPy and mpmath.

To add a routine, or a term to one, first give tuned.rs an array of that length and build.
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import catalogue
import numpy as np
import rust_file
from minimax import SINGLE, fit, relative
from mpmath import mp
from numpy.polynomial import Chebyshev, Polynomial
from printed_routines import INPUTS, Array, PrintedRoutines, cp

HEADER = """\
//! Written by `tools/tune_sixteen_bit.py`: the constants of the 16-bit routines. Every bit counts.

#![allow(clippy::approx_constant)]
"""
# The candidates of one round, and how many of an exponential's have a scale of 1.
BATCH = 512
UNSCALED = 128
ROUNDS = 1000
PATTERNS = np.arange(INPUTS, dtype=np.uint32)


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    precision: int
    min_exponent: int
    inputs: Array

    def round(self, exact: Array) -> Array:
        """To this format's precision, so that converting the result is exact."""
        exponent = np.maximum(np.frexp(exact)[1] - 1, self.min_exponent)
        ulp = np.ldexp(1.0, exponent + 1 - self.precision)
        return (np.rint(exact / ulp) * ulp).astype(np.float32)

    def patterns(self, values: Array) -> Array:
        """Of floats that this format holds exactly. Every NaN gives 0x7fff."""
        bits = values.view(np.uint32) >> 16
        if self.suffix == "f16":
            bits = values.astype(np.float16).view(np.uint16)
        return np.where(np.isnan(values), 0x7FFF, bits).astype(np.uint16)


HALF = Format("HALF", "f16", 11, -14, PATTERNS.astype(np.uint16).view(np.float16))
BFLOAT = Format("BFLOAT", "bf16", 8, -126, (PATTERNS << 16).view(np.float32))


@dataclass(frozen=True)
class Knobs:
    """Some of a routine's parameters, and how to draw BATCH variations of them."""

    start: list[float]
    vary: Callable[[np.random.Generator, Array], Array]


def polynomial(function: Callable[[Array], Array], high: float, terms: int) -> Knobs:
    """P(z) = function(z) on [0, high]. Varies by Chebyshev terms, which stay small."""
    modes = np.zeros((terms, terms))
    for n in range(terms):
        modes[n, : n + 1] = Chebyshev.basis(n, [0, high]).convert(kind=Polynomial).coef

    def vary(random: np.random.Generator, best: Array) -> Array:
        size = np.exp2(random.uniform(-27, -18, (BATCH, 1)))
        return best + (size * random.uniform(-1, 1, (BATCH, terms))) @ modes

    return Knobs(
        [float(c) for c in fit(relative(function, 0, high), terms, SINGLE)], vary
    )


def odd(function: Callable[[Array], Array], limit: float, terms: int) -> Knobs:
    return polynomial(lambda z: function(mp.sqrt(z)) / mp.sqrt(z), limit**2, terms)


def _jittered(random: np.random.Generator, value: Array) -> Array:
    return (value * (1 + random.uniform(-1, 1, BATCH) * 2**-22)).astype(np.float32)


def reflection() -> Knobs:
    """Moves a factor out of π/2 - angle, which redraws its rounding error."""

    def vary(random: np.random.Generator, _: Array) -> Array:
        scales = random.uniform(0.5, 1, BATCH).astype(np.float32).astype(float)
        slopes = _jittered(random, -1 / scales)
        return np.stack([slopes, np.pi / 2 / scales, scales], axis=1)

    # A slope of -1 would fold into a subtraction, which a back end may fuse.
    return Knobs([-2, np.pi, 0.5], vary)


def exponential(slope: float, shift: float = 0, power: int = 1) -> Knobs:
    """Moves a factor between `shift` and `scale`, which redraws every hardware error."""

    def vary(random: np.random.Generator, _: Array) -> Array:
        moved = random.integers(0, 2**22, BATCH) / 2**22
        slopes = np.where(np.arange(BATCH) % 2, _jittered(random, slope), slope)
        scales = _jittered(random, np.exp2(power * moved))
        # A scale of 1 saves a multiplication, and the first candidates win ties.
        moved[:UNSCALED] = random.uniform(-1, 1, UNSCALED) * 2**-21
        scales[:UNSCALED] = 1
        return np.stack([slopes, shift - moved, scales], axis=1)

    return Knobs([slope, shift, 1], vary)


def logarithm(gpu: PrintedRoutines, slope: float, rescale: bool = False) -> Knobs:
    """Moves a term between `stretch` and `shift`, keeping the logarithm of 1 at 0.

    `rescale` also moves a factor into `scale`, at the cost of a multiplication.
    """

    def vary(random: np.random.Generator, _: Array) -> Array:
        stretch = (1 + np.exp2(random.uniform(-20, -1, BATCH))).astype(np.float32)
        scales = random.uniform(1 - rescale / 2, 1, BATCH).astype(np.float32)
        slopes = _jittered(random, slope / scales.astype(float))
        at_one = gpu.hardware_log2(stretch).astype(float) * slopes
        shifts = random.uniform(0, 2**-25, BATCH) - at_one
        return np.stack([stretch, slopes, shifts, scales], axis=1)

    return Knobs([1, slope, 0, 1], vary)


@dataclass(frozen=True)
class Routine:
    name: str
    reference: Callable[[Array], Array]
    knobs: list[Knobs]


Case = tuple[Routine, Format]


def routines(gpu: PrintedRoutines, fmt: Format) -> Iterator[Routine]:
    def terms(half: int, bfloat: int) -> int:
        return half if fmt is HALF else bfloat

    sine = [odd(mp.sin, np.pi / 2 + 0.005, terms(5, 4))]
    yield Routine("SIN", np.sin, sine)
    yield Routine("COS", np.cos, sine)
    yield Routine("TAN", np.tan, [odd(mp.tan, np.pi / 4 + 0.005, terms(7, 6))])
    arcsine = polynomial(lambda s: mp.asin(1 - s * s) / (1 - s * s), 1, terms(9, 7))
    yield Routine("ASIN", np.arcsin, [arcsine])
    arccosine = polynomial(lambda a: mp.acos(a) / mp.sqrt(1 - a), 1, terms(7, 5))
    yield Routine("ACOS", np.arccos, [arccosine])
    arctangent = [reflection(), odd(mp.atan, 1, terms(8, 5))]
    yield Routine("ATAN", np.arctan, arctangent)
    halved = exponential(1 / np.log(2), -1)
    yield Routine("SINH", np.sinh, [halved, odd(mp.sinh, 1, terms(4, 3))])
    yield Routine("COSH", np.cosh, [halved])
    # For bfloat the routine squares the hardware's result.
    power = 1 if fmt is HALF else 2
    for name, base in (("EXP", np.e), ("EXP2", 2.0), ("EXP10", 10.0)):
        knobs = exponential(np.log2(base) / power, power=power)
        yield Routine(name, np.float64(base).__pow__, [knobs])
    doubled = exponential(2 / np.log(2))
    yield Routine("TANH", np.tanh, [doubled, odd(mp.tanh, 0.5, 4)])
    if fmt is HALF:
        yield Routine("LOG", np.log, [logarithm(gpu, np.log(2))])
        yield Routine("LOG2", np.log2, [logarithm(gpu, 1)])
        yield Routine("LOG10", np.log10, [logarithm(gpu, np.log10(2), True)])


def printed_name(routine: Routine, fmt: Format) -> str:
    return f"{routine.name.lower()}_{fmt.suffix}"


def correct_results(routine: Routine, fmt: Format) -> Array:
    with np.errstate(all="ignore"):
        exact = routine.reference(fmt.inputs.astype(np.float64))
        return cp.asarray(fmt.patterns(fmt.round(exact)))


def require_correct(name: str, fmt: Format, wrong: Array) -> None:
    if wrong.any():
        raise SystemExit(f"error: {name} misrounds {fmt.inputs[wrong.get()]}")


def tune(gpu: PrintedRoutines, routine: Routine, fmt: Format) -> Array:
    name, expected = printed_name(routine, fmt), correct_results(routine, fmt)

    def misrounded(candidates: Array) -> Array:
        return gpu.results(name, candidates) != expected

    random = np.random.default_rng(0)
    best = np.array([c for knobs in routine.knobs for c in knobs.start], np.float32)
    ends = np.cumsum([len(knobs.start) for knobs in routine.knobs])
    # An input costs more each time it stays wrong, which leads out of dead ends.
    costs = cp.ones(len(PATTERNS), np.int32)
    for attempt in range(ROUNDS):
        wrong = misrounded(best[None])[0]
        if not wrong.any():
            break
        costs += wrong
        turn = attempt % len(routine.knobs)
        knobs = routine.knobs[turn]
        span = slice(ends[turn] - len(knobs.start), ends[turn])
        candidates = np.tile(best, (BATCH, 1))
        candidates[1:, span] = knobs.vary(random, best[span])[1:]
        best = candidates[(misrounded(candidates) * costs).sum(axis=1).get().argmin()]
    require_correct(name, fmt, misrounded(best[None])[0])
    print(f"{name}: {attempt} rounds", file=sys.stderr)
    return best


def require_a_search_for_each(gpu: PrintedRoutines, cases: list[Case]) -> None:
    searched = {
        printed_name(routine, fmt): sum(len(knobs.start) for knobs in routine.knobs)
        for routine, fmt in cases
    }
    if unmatched := sorted(searched.items() ^ gpu.constant_counts.items()):
        raise SystemExit(
            f"error: this script and the routines differ in their constants: {unmatched}"
        )


def main() -> None:
    parser = rust_file.argument_parser(__doc__)
    parser.add_argument(
        "--routines",
        type=Path,
        help="what `gpupasses-export cuda` printed, for a machine without Rust",
    )
    arguments = parser.parse_args()
    saved = arguments.routines
    gpu = PrintedRoutines(saved.read_text() if saved else catalogue.export("cuda"))
    cases = [(routine, fmt) for fmt in (HALF, BFLOAT) for routine in routines(gpu, fmt)]
    require_a_search_for_each(gpu, cases)
    if arguments.check:
        for routine, fmt in cases:
            name = printed_name(routine, fmt)
            wrong = gpu.results(name)[0] != correct_results(routine, fmt)
            require_correct(name, fmt, wrong)
        print(f"all {len(cases)} routines round every input correctly")
    lines = [HEADER]
    for routine, fmt in cases:
        literals = [rust_file.single_literal(float(c)) for c in tune(gpu, routine, fmt)]
        lines.append(rust_file.array(f"{routine.name}_{fmt.name}", "f64", literals))
    rust_file.update("sixteen_bit/tuned.rs", "\n".join(lines), arguments.check)


if __name__ == "__main__":
    main()
