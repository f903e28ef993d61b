"""Every math intrinsic and `frem`, in each form that the accuracy tests run."""

import dataclasses
from collections.abc import Iterator, Sequence

from harness import device, operations
from harness.functions import FUNCTIONS, TRANSCENDENTAL, Function
from harness.kernels import Operation, program_of
from harness.program import Program, Route
from harness.types import DOUBLE, FLOAT, FORMATS, I16, I32, I64, Array, Format

LANES = 4
LIBRARY = [*TRANSCENDENTAL, FUNCTIONS["frem"]]
# Every fast-math flag that says nothing about the operands and allows no approximation.
LOOSE = "reassoc contract arcp"
CONSTANT_POWERS = (0, 1, -1, 2, 3, 5, -7, 15, 30)
LOGARITHMS = ("log", "log2", "log10")
TO_INTEGER = ("lrint", "llrint", "lround", "llround")


def irregular(name: str, fmt: Format, lanes: int = 1) -> Operation:
    """An intrinsic whose operands and result are not all alike."""
    ty, i32, i64 = (operations.shaped(t, lanes) for t in (fmt, I32, I64))
    overloads, operands, results = {
        "fma": ([ty], [ty, ty, ty], [ty]),
        "ldexp": ([ty, i32], [ty, i32], [ty]),
        "frexp": ([ty, i32], [ty], [ty, i32]),
        **dict.fromkeys(("sincos", "sincospi", "modf"), ([ty], [ty], [ty, ty])),
        **dict.fromkeys(TO_INTEGER, ([i64, ty], [ty], [i64])),
    }[name]
    callee = ".".join(["llvm", name, *(t.suffix for t in overloads)])
    return operations.call(callee, operands, results)


def constant_power(fmt: Format, power: int) -> Operation:
    op = operations.powi(fmt)
    name = f"{op.name}_{power}".replace("-", "minus")
    return dataclasses.replace(
        op, name=name, operands=(fmt,), ir=op.ir.replace("%b", str(power))
    )


def of_constant_one(name: str, fmt: Format) -> Operation:
    """By the legalizing route, only `ptxas` gets to see that the operand is known."""
    op = operations.math(FUNCTIONS[name], fmt)
    return dataclasses.replace(
        op, name=f"{op.name}_of_one", ir=op.ir.replace("%a", "1.0")
    )


def _scalars(fmt: Format) -> Iterator[Operation]:
    yield from (operations.math(function, fmt) for function in FUNCTIONS.values())
    for name in ("fma", "ldexp", "frexp", "sincos", "sincospi", "modf", *TO_INTEGER):
        yield irregular(name, fmt)
    yield from (operations.powi(fmt, power=power) for power in (I32, I16))
    yield from (constant_power(fmt, power) for power in CONSTANT_POWERS)
    yield from (of_constant_one(name, fmt) for name in LOGARITHMS)
    yield operations.sin_and_cos(fmt)


def _vectors(fmt: Format) -> Iterator[Operation]:
    yield from (operations.math(f, fmt, LANES) for f in FUNCTIONS.values())
    for name in ("frexp", "sincos", "sincospi", "modf"):
        yield irregular(name, fmt, LANES)
    yield operations.powi(fmt, LANES)


def _flagged(fmt: Format) -> Iterator[Operation]:
    for flags in ("afn", LOOSE):
        yield from (operations.math(function, fmt, 1, flags) for function in LIBRARY)
    yield from (operations.math(f, fmt, LANES, "afn") for f in TRANSCENDENTAL)
    yield operations.powi(fmt, flags="afn")


def _programs(fmt: Format) -> Iterator[tuple[str, Program]]:
    kinds = {
        "scalar": (Route.PLUGIN, _scalars(fmt)),
        "legalized": (Route.LEGALIZE, _scalars(fmt)),
        "vector": (Route.PLUGIN, _vectors(fmt)),
        "flagged": (Route.PLUGIN, _flagged(fmt)),
    }
    if fmt in (FLOAT, DOUBLE):
        for kind, route in (("vendor", Route.VENDOR), ("nvcc", Route.NVCC)):
            kinds[kind] = (route, (operations.math(f, fmt) for f in LIBRARY))
    for kind, (route, ops) in kinds.items():
        yield kind, program_of(f"{kind}-{fmt.suffix}", route, ops)


BY_KIND = {(kind, fmt): program for fmt in FORMATS for kind, program in _programs(fmt)}
PROGRAMS = list(BY_KIND.values())


def run(
    kind: str,
    function: Function,
    fmt: Format,
    inputs: Sequence[Array],
    lanes: int = 1,
    flags: str = "",
) -> Array:
    """The bit patterns that the program of this kind gives, one for each lane."""
    op = operations.math(function, fmt, lanes, flags)
    return device.apply(BY_KIND[kind, fmt], op, *inputs)[0].view(fmt.storage)
