"""Division of 128-bit integers against nvcc, and their conversions."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from random import Random

import numpy as np
from harness.benchmark import LoopBenchmark
from harness.kernels import TABLE_SIZE, Operation, program_of
from harness.program import Route
from harness.types import FORMATS, I128, Array, Format

WIDTH = I128.bits
# The least and the greatest length in bits of the dividends, and of the divisors.
LENGTHS = {
    "any length": ((1, 127), (1, 127)),
    "128 by 64 bits": ((127, 127), (64, 64)),
    "128 by 32 bits": ((127, 127), (32, 32)),
    "128 by 100 bits": ((127, 127), (100, 100)),
    "64 by 32 bits": ((63, 63), (32, 32)),
}


def pack(numbers: Iterable[int]) -> Array:
    raw = b"".join((n % (1 << WIDTH)).to_bytes(WIDTH // 8, "little") for n in numbers)
    return np.frombuffer(raw, I128.storage)


def unpack(array: Array, *, signed: bool) -> list[int]:
    return [int.from_bytes(each.tobytes(), "little", signed=signed) for each in array]


def of_length(limits: tuple[int, int], random: Random) -> int:
    length = random.randint(*limits)
    return 1 << (length - 1) | random.getrandbits(length - 1)


def _division(name: str) -> Operation:
    ty = "__int128" if name[0] == "s" else "u128"
    symbol = "/" if name.endswith("div") else "%"
    ir, cuda = f"  %r = {name} i128 %a, %b", f"r = ({ty})a {symbol} ({ty})b;"
    return Operation(name, (I128, I128), (I128,), ir, cuda)


def wrong_divisions(name: str, results: Array, operands: Sequence[Array]) -> float:
    """How many results differ from Python's."""
    columns = (unpack(column, signed=name[0] == "s") for column in (*operands, results))
    wrong = 0
    for n, d, got in zip(*columns, strict=True):
        quotient = abs(n) // abs(d) * (-1 if (n < 0) != (d < 0) else 1)
        wrong += got != (quotient if name.endswith("div") else n - quotient * d)
    return wrong


def _tables(name: str, lengths: str) -> list[Array]:
    random = Random(1)
    signs = (1, -1) if name[0] == "s" else (1,)
    return [
        pack(
            random.choice(signs) * of_length(limits, random) for _ in range(TABLE_SIZE)
        )
        for limits in LENGTHS[lengths]
    ]


def _conversions(fmt: Format, sign: str) -> Iterator[tuple[str, Operation]]:
    to_float = f"  %r = {sign}itofp i128 %a to {fmt.ir}"
    yield "to", Operation(f"{sign}_to_{fmt.suffix}", (I128,), (fmt,), to_float)
    callee = f"i128 @llvm.fpto{sign}i.sat.i128.{fmt.suffix}"
    yield (
        "from",
        Operation(
            f"{sign}_from_{fmt.suffix}",
            (fmt,),
            (I128,),
            f"  %r = call {callee}({fmt.ir} %a)",
            declarations=(f"declare {callee}({fmt.ir})",),
        ),
    )


DIVISIONS = {name: _division(name) for name in ("udiv", "sdiv", "urem", "srem")}
CONVERSIONS = {
    (direction, fmt, sign): operation
    for fmt in FORMATS
    for sign in "su"
    for direction, operation in _conversions(fmt, sign)
}
DIVIDING = program_of("i128-division", Route.PLUGIN, DIVISIONS.values(), timed=True)
BASELINE = program_of("i128-division", Route.NVCC, DIVISIONS.values(), timed=True)
CONVERTING = program_of("i128-conversion", Route.LEGALIZE, CONVERSIONS.values())

PROGRAMS = {DIVIDING, BASELINE, CONVERTING}
BENCHMARKS = [
    LoopBenchmark(
        f"{name} i128, {lengths}",
        "Wide integers",
        operation,
        (DIVIDING, BASELINE),
        functools.partial(_tables, name, lengths),
        functools.partial(wrong_divisions, name),
    )
    for lengths in LENGTHS
    for name, operation in DIVISIONS.items()
]
