"""Several programs in one module, their inputs, and the comparison of two runs."""

import math
import random
import struct
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from generator import INPUT_WORDS, Filter, Program, Tolerance
from processes import Failure
from shapes import FLOATS

RUNS = 16
HOST_RUNTIME = (
    Path(__file__).resolve().parents[1] / "lit-tests/Inputs/truncate_to_bfloat.ir"
)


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
        return source.choice([special, *scaled]) * source.choice([-1, 1])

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


def module_of(programs: Sequence[Program]) -> str:
    declarations = set().union(*(program.declarations for program in programs))
    return "\n".join([*sorted(declarations), *(program.text for program in programs)])


class Batch:
    """Each program runs RUNS times. All words of one run are together in the output."""

    def __init__(self, seeds: range, llvm: int, allows: Filter) -> None:
        self.programs = [Program(seed, llvm, allows) for seed in seeds]
        sizes = [len(program.tolerances) for program in self.programs]
        *self.offsets, self.words = accumulate(sizes, initial=0)
        self.output_bytes = RUNS * self.words * 8
        # The same inputs for every batch, so that a seed alone reproduces a failure.
        source = random.Random(0)
        self.inputs = [word for _ in range(RUNS) for word in input_words(source)]

    def definitions(self) -> str:
        """The programs, and `@run(ptr %in, ptr %out, i32 %index)`, which calls them all."""
        lines = [
            module_of(self.programs),
            "define void @run(ptr %inputs, ptr %outputs, i32 %index) {",
            f"  %in = getelementptr [{2 * INPUT_WORDS} x i64], ptr %inputs, i32 %index",
        ]
        for program, offset in zip(self.programs, self.offsets, strict=True):
            place = f"[{self.words} x i64], ptr %outputs, i32 %index, i32 {offset}"
            lines += [f"  %{program.name} = getelementptr {place}"]
            lines += [
                f"  call void @{program.name}(ptr %in, ptr %{program.name}) noinline"
            ]
        return "\n".join([*lines, "  ret void", "}"])

    def kernel(self) -> str:
        return """
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
define ptx_kernel void @kernel(ptr %inputs, ptr %outputs) {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  call void @run(ptr %inputs, ptr %outputs, i32 %thread)
  ret void
}"""

    def main(self) -> str:
        """Writes the output words to standard output."""
        inputs = ", ".join(f"i64 {word}" for word in self.inputs)
        runs = (
            f"  call void @run(ptr @inputs, ptr @outputs, i32 {n})" for n in range(RUNS)
        )
        return "\n".join(
            [
                HOST_RUNTIME.read_text(),
                f"@inputs = global [{len(self.inputs)} x i64] [{inputs}]",
                f"@outputs = global [{RUNS * self.words} x i64] zeroinitializer",
                "declare i64 @write(i32, ptr, i64)",
                "define i32 @main() {",
                *runs,
                f"  call i64 @write(i32 1, ptr @outputs, i64 {self.output_bytes})",
                "  ret i32 0\n}",
            ]
        )

    def differences(self, got: bytes, want: bytes) -> Iterator[str]:
        """The first difference of each program that has one."""
        if not len(got) == len(want) == self.output_bytes:
            raise Failure("a run did not write all its results")
        for program, offset in zip(self.programs, self.offsets, strict=True):
            places = (
                (run, *entry)
                for run in range(RUNS)
                for entry in enumerate(program.tolerances)
            )
            for run, index, tolerance in places:
                start = 8 * (run * self.words + offset + index)
                words = got[start : start + 8], want[start : start + 8]
                if not agree(tolerance, *words):
                    shown = struct.unpack(
                        "dd" if tolerance.element in FLOATS else "qq", b"".join(words)
                    )
                    what = f"{tolerance.operation} on {tolerance.element}"
                    yield f"{program.name}, run {run}, word {index}: {what} gives {shown[0]}, not {shown[1]}"
                    break
