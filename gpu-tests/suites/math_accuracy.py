"""Every math intrinsic and `frem`, in each form that the accuracy tests run."""

import dataclasses
from collections.abc import Iterator, Sequence

from harness import catalogue, device, operations
from harness.functions import (
    C_FUNCTIONS,
    FUNCTIONS,
    ROWS,
    TRANSCENDENTAL,
    Function,
)
from harness.kernels import Operation, program_of
from harness.program import Program, Route
from harness.types import DOUBLE, FLOAT, FORMATS, I16, I32, Array, Format

LANES = 4
LIBRARY = [function for function in FUNCTIONS.values() if function.row.in_libdevice]
# Every fast-math flag that says nothing about the operands and allows no approximation.
LOOSE = "reassoc contract arcp"
CONSTANT_POWERS = (0, 1, -1, 2, 3, 5, -7, 15, 30)
LOGARITHMS = ("log", "log2", "log10")
# The intrinsics outside `FUNCTIONS`. `powi` has its own `Operation`.
IRREGULAR = {
    name: row
    for name, row in ROWS.items()
    if row.intrinsic and row.llvm_name not in (*FUNCTIONS, "powi")
}
TO_INTEGER = [
    n for n, row in IRREGULAR.items() if row.results == (catalogue.Part.LONG,)
]
TWO_RESULTS = [name for name, row in IRREGULAR.items() if len(row.results) == 2]


def irregular(name: str, fmt: Format, lanes: int = 1) -> Operation:
    """An intrinsic whose operands and result are not all alike."""
    row = IRREGULAR[name]
    operands, results = (
        [operations.shaped(operations.type_of(part, fmt), lanes) for part in parts]
        for parts in (row.operands, row.results)
    )
    overloads = dict.fromkeys(ty.suffix for ty in results + operands)
    callee = ".".join([f"llvm.{row.llvm_name}", *overloads])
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


def _by_c_name(fmt: Format) -> list[Operation]:
    return [operations.math(f, fmt) for f in C_FUNCTIONS if fmt in f.formats]


def _scalars(fmt: Format) -> Iterator[Operation]:
    yield from (operations.math(function, fmt) for function in FUNCTIONS.values())
    yield from _by_c_name(fmt)
    yield from (irregular(name, fmt) for name in IRREGULAR)
    yield from (operations.powi(fmt, power=power) for power in (I32, I16))
    yield from (constant_power(fmt, power) for power in CONSTANT_POWERS)
    yield from (of_constant_one(name, fmt) for name in LOGARITHMS)
    yield operations.sin_and_cos(fmt)


def _vectors(fmt: Format) -> Iterator[Operation]:
    yield from (operations.math(f, fmt, LANES) for f in FUNCTIONS.values())
    yield from (irregular(name, fmt, LANES) for name in TWO_RESULTS)
    yield operations.powi(fmt, LANES)


def _flagged(fmt: Format) -> Iterator[Operation]:
    for flags in ("afn", LOOSE):
        yield from (operations.math(function, fmt, 1, flags) for function in LIBRARY)
    yield from (operations.math(f, fmt, LANES, "afn") for f in TRANSCENDENTAL)
    yield operations.powi(fmt, flags="afn")


def _library(fmt: Format) -> Iterator[Operation]:
    yield from (operations.math(function, fmt) for function in LIBRARY)
    yield from _by_c_name(fmt)


def _programs(fmt: Format) -> Iterator[tuple[str, Program]]:
    kinds = {
        "scalar": (Route.PLUGIN, _scalars(fmt)),
        "legalized": (Route.LEGALIZE, _scalars(fmt)),
        "vector": (Route.PLUGIN, _vectors(fmt)),
        "flagged": (Route.PLUGIN, _flagged(fmt)),
    }
    if fmt in (FLOAT, DOUBLE):
        kinds["nvcc"] = (Route.NVCC, _library(fmt))
        kinds["vendor"] = (Route.VENDOR, _library(fmt))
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
