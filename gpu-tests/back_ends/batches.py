"""Gathers the cases into programs."""

import enum
import functools
import re
from dataclasses import dataclass

from harness.kernels import Operation, program_of
from harness.program import Program, Route
from harness.retarget import BLOCK
from harness.types import FORMATS

from back_ends import combinations, conversions, integers, reals
from back_ends.case import Case, Trial

FLUSHING = '"denormal-fp-math-f32"="preserve-sign,preserve-sign"'
UNIFORM_ROWS = 256


class Mode(enum.Enum):
    PLAIN = "plain"
    FLUSHING = "flushing"
    """In functions that flush subnormal `float`s."""
    UNIFORM = "uniform"
    """With one row for a whole block, which AMDGPU computes on its scalar unit."""


# The names of the cases that some back end gets wrong, on some processor and LLVM.
REPAIRED = {
    Mode.PLAIN: (
        "(exp10|exp10 afn|log|log10|canonicalize) f16",
        "fma b?f16",
        "reduce f(add|mul) bf16",
        "[su]itofp i(27|32|48|64) bf16",
        "fptrunc f(32|64) b?f16",
        "(product|negated product|quarter) to f16 from f32",
        "(fneg|fabs|copysign|fneg fabs|xor sign) .*",
        "s shifted .*",
        "ctlz i8",
        "(sub|usub.sat|udiv by 7) i16",
    ),
    Mode.FLUSHING: (
        "(fadd|fmul|fma|fcmp|is.fpclass|minnum|reduce fadd) b?f16",
        "(fdiv|quarter|signs in a sum|widened product then sum) f16",
        "(fneg|fabs) f32",
        "(product|product then sum|fmuladd) to f16 from f32",
    ),
}


@dataclass(frozen=True)
class Kernel:
    case: Case
    mode: Mode
    operation: Operation

    @property
    def trial(self) -> Trial:
        return _trial(self.case, self.mode)

    @property
    def count(self) -> int:
        """How many scalars or vectors it is applied to."""
        return int(self.trial.operands[0].nbytes * 8 // self.operation.operands[0].bits)

    @property
    def blocks(self) -> int:
        return self.count if self.mode is Mode.UNIFORM else -(-self.count // BLOCK)


@functools.cache
def _trial(case: Case, mode: Mode) -> Trial:
    limit = UNIFORM_ROWS if mode is Mode.UNIFORM else None
    return Trial(case, flushes=mode is Mode.FLUSHING, limit=limit)


@dataclass(frozen=True)
class Batch:
    program: Program
    mode: Mode
    kernels: tuple[Kernel, ...]


def _batch(family: str, cases: list[Case], mode: Mode) -> Batch:
    kernels = tuple(
        Kernel(case, mode, case.operation(lanes))
        for case in cases
        for lanes in (1, case.vector_lanes)
        if lanes and (case.may_flush or mode is not Mode.FLUSHING)
    )
    name = f"back_ends_{family}_{mode.value}"
    # The optimizer would rewrite some cases before the back end sees them.
    operations = (kernel.operation for kernel in kernels)
    attributes = FLUSHING if mode is Mode.FLUSHING else ""
    source = program_of(name, Route.LEGALIZE, operations, attributes=attributes).source
    if mode is Mode.UNIFORM:
        source = source.replace("add i32 %first, %tid", "add i32 %block, 0")
    return Batch(Program(name, Route.LEGALIZE, source), mode, kernels)


def _families() -> dict[str, list[Case]]:
    return {
        "reals": [case for fmt in FORMATS for case in reals.cases(fmt)],
        "conversions": [case for fmt in FORMATS for case in conversions.cases(fmt)],
        "combinations": [case for fmt in FORMATS for case in combinations.cases(fmt)],
        "integers": [case for ty in integers.INTEGERS for case in integers.cases(ty)],
    }


def all_batches() -> list[Batch]:
    batches = (_batch(*family, mode) for family in _families().items() for mode in Mode)
    return [batch for batch in batches if batch.kernels]


def repaired_batches() -> list[Batch]:
    """The cases that are right only because the plugin steps in."""
    cases = [case for family in _families().values() for case in family]
    batches = []
    for mode, patterns in REPAIRED.items():
        chosen = [[c for c in cases if re.fullmatch(each, c.name)] for each in patterns]
        if not all(chosen):
            raise ValueError(f"no case is named {patterns[chosen.index([])]}")
        batches.append(_batch("repaired", [c for some in chosen for c in some], mode))
    return batches
