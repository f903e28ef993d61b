"""`pow` with a constant exponent or base: its values, and its speed against nvcc."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from harness import operations, samples
from harness.benchmark import LoopBenchmark
from harness.functions import FUNCTIONS
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import DOUBLE, FLOAT, Array, Format

POW = FUNCTIONS["pow"]


@dataclass(frozen=True)
class Power:
    """`place` is 0 for a constant base, and 1 for a constant exponent."""

    fmt: Format
    place: int
    constant: float

    @property
    def name(self) -> str:
        spelled = f"{self.constant:g}"
        operands = f"x, {spelled}" if self.place else f"{spelled}, y"
        return f"pow({operands}) {self.fmt.suffix}"

    @property
    def operation(self) -> Operation:
        general, literal = operations.math(POW, self.fmt), repr(float(self.constant))
        ir = general.ir.replace(f"%{'ab'[self.place]}", literal).replace("%b", "%a")
        suffix = "f" if self.fmt is FLOAT else ""
        operands = ("a", literal + suffix)[:: 1 if self.place else -1]
        return dataclasses.replace(
            general,
            name=re.sub(r"\W+", "_", self.name.replace("-", "minus")),
            operands=(self.fmt,),
            ir=ir,
            cuda=f"r = pow{suffix}({', '.join(operands)});",
        )

    def both_operands(self, variable: Array) -> list[Array]:
        constant = self.fmt.encode(np.full(variable.size, self.constant))
        return [variable, constant] if self.place else [constant, variable]

    def tables(self) -> list[Array]:
        return [samples.ordinary(POW, self.fmt)[1 - self.place]]

    def worst_error(self, results: Array, tables: Sequence[Array]) -> float:
        return POW.worst_error(self.fmt, results, self.both_operands(tables[0]))


def _powers(exponents: Sequence[float], bases: Sequence[float]) -> list[Power]:
    return [
        Power(fmt, place, constant)
        for fmt in (FLOAT, DOUBLE)
        for place, constants in ((1, exponents), (0, bases))
        for constant in constants
    ]


TIMED = _powers([3, 7, 20, -3, 1.5, -1.5, 0.25, 0.75], [10])
CHECKED = TIMED + _powers([5, -2, -0.25, -0.75, 2.25, -2.75, 31.75, -31.5], [0.75])
VALUES = program_of("powers", Route.PLUGIN, [power.operation for power in CHECKED])
_OURS, _NVCC = (
    program_of("timed-powers", route, [p.operation for p in TIMED], timed=True)
    for route in (Route.PLUGIN, Route.NVCC)
)
PROGRAMS = [VALUES, _OURS, _NVCC]
BENCHMARKS = [
    LoopBenchmark(
        power.name,
        f"pow with a constant {'exponent' if power.place else 'base'}",
        power.operation,
        (_OURS, _NVCC),
        power.tables,
        power.worst_error,
    )
    for power in TIMED
]
