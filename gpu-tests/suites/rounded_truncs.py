"""`llvm.fptrunc.round`, between every two formats and in every direction."""

from itertools import product

from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import FORMATS, Format

DIRECTIONS = ("towardzero", "upward", "downward", "tonearest", "tonearestaway")
PAIRS = [(a, b) for a, b in product(FORMATS, FORMATS) if a.bits > b.bits]


def conversion(wide: Format, narrow: Format, direction: str) -> Operation:
    callee = f"{narrow.ir} @llvm.fptrunc.round.{narrow.suffix}.{wide.suffix}"
    return Operation(
        f"{wide.suffix}_{narrow.suffix}_{direction}",
        (wide,),
        (narrow,),
        f'  %r = call {callee}({wide.ir} %a, metadata !"round.{direction}")',
        declarations=(f"declare {callee}({wide.ir}, metadata)",),
    )


OPERATIONS = [conversion(*pair, way) for pair, way in product(PAIRS, DIRECTIONS)]
PROGRAMS = [program_of("rounded_truncs", Route.PLUGIN, OPERATIONS)]
