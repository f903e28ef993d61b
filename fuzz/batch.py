"""Several programs in one module, their inputs, and the comparison of two runs."""

import math
import random
import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate

from generator import INPUT_WORDS, PARAMETER_WORDS, THREADS, Program, Tolerance
from processes import Failure
from shapes import FLOATS

# The kernels' parameters. Programs choose among the bits of the first.
LAUNCH_WORD = 0x5B3C_97E1_D24A_68F5
PARAMETER = [1000 + 7 * index for index in range(PARAMETER_WORDS)]


def input_words(source: random.Random) -> list[int]:
    def integer() -> int:
        return source.choice(
            [0, 1, -1, -(2**63), *(source.getrandbits(n) for n in (6, 30, 64, 64))]
        )

    def real() -> float:
        special = source.choice(
            [0.0, 1.0, 2.0, 2.5, math.inf, math.nan, 1e-40, 6e-8, 1e10]
        )
        scaled = (
            source.random() * 2 ** source.uniform(-n, n) for n in (1, 3, 3, 14, 120)
        )
        number, sign = source.choice([special, *scaled]), source.choice([-1, 1])
        # The sign of a product with NaN differs between builds of Python.
        return number if math.isnan(number) else number * sign

    reals = struct.pack(f"{INPUT_WORDS}d", *(real() for _ in range(INPUT_WORDS)))
    return [
        *(integer() % 2**64 for _ in range(INPUT_WORDS)),
        *memoryview(reals).cast("Q"),
    ]


def agree(tolerance: Tolerance, got_word: bytes, want_word: bytes) -> bool:
    if got_word == want_word or tolerance.element not in FLOATS:
        return got_word == want_word
    got, want = struct.unpack("dd", got_word + want_word)
    if math.isnan(got) or math.isnan(want):
        return math.isnan(got) and math.isnan(want)
    if tolerance.ulps == 0 or (got == want == 0 and tolerance.absolute == 0):
        return False
    precision, lowest, highest = FLOATS[tolerance.element]
    largest = math.ldexp(2 - 2.0 ** (1 - precision), highest)
    got, want = (max(-largest, min(largest, number)) for number in (got, want))
    exponent = max(math.frexp(want)[1] - 1, lowest) if want else lowest
    ulp = math.ldexp(1, exponent - precision + 1)
    return bool(abs(got - want) <= tolerance.ulps * ulp + tolerance.absolute)


class Batch:
    """All words of one thread are together in the output."""

    def __init__(self, programs: Sequence[Program]) -> None:
        self.programs = programs
        sizes = [len(program.tolerances) for program in programs]
        *self.offsets, self.words = accumulate(sizes, initial=0)
        self.output_bytes = THREADS * self.words * 8
        # The same inputs for every batch, so that a seed alone reproduces a failure.
        source = random.Random(0)
        self.inputs = [word for _ in range(THREADS) for word in input_words(source)]
        declarations = set().union(*(program.declarations for program in programs))
        self.definitions = "\n".join(
            [*sorted(declarations), *(program.text for program in programs)]
        )

    def differences(self, got: bytes, want: bytes) -> Iterator[str]:
        """The first difference of each program that has one."""
        if not len(got) == len(want) == self.output_bytes:
            raise Failure("a run did not write all its results")
        for program, offset in zip(self.programs, self.offsets, strict=True):
            places = (
                (thread, *entry)
                for thread in range(THREADS)
                for entry in enumerate(program.tolerances)
            )
            for thread, index, tolerance in places:
                start = 8 * (thread * self.words + offset + index)
                words = got[start : start + 8], want[start : start + 8]
                if not agree(tolerance, *words):
                    shown = struct.unpack(
                        "dd" if tolerance.element in FLOATS else "qq", b"".join(words)
                    )
                    what = f"{tolerance.operation} on {tolerance.element}"
                    yield f"{program.name}, thread {thread}, word {index}: {what} gives {shown[0]}, not {shown[1]}"
                    break
