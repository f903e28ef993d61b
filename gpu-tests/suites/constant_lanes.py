"""Pairs of 16-bit numbers whose first is, or folds to, a constant -0."""

from collections.abc import Iterator

from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import BFLOAT, HALF, Format


def _operations(fmt: Format) -> Iterator[tuple[str, Operation]]:
    """Each gives -0 and the second number of `%a`."""
    pair, one, wide = fmt.vector(2), fmt.ir, "<2 x float>"
    zeros, both = f"{pair.ir} <{one} -0.0, {one} -0.0>", f"{pair.ir} %a"
    forms = {
        "inserted": f"%r = insertelement {both}, {one} -0.0, i32 0",
        "shuffled": f"%r = shufflevector {zeros}, {both}, <2 x i32> <i32 0, i32 3>",
        "selected": f"%r = select <2 x i1> <i1 1, i1 0>, {zeros}, {both}",
        "negated": f"""%zero = fneg {one} 0.0
  %r = insertelement {both}, {one} %zero, i32 0""",
        "multiplied": f"""%v = insertelement {both}, {one} 0.0, i32 0
  %r = fmul {pair.ir} %v, <{one} -1.0, {one} 1.0>""",
        "narrowed": f"""%extended = fpext {both} to {wide}
  %v = insertelement {wide} %extended, float -0.0, i32 0
  %r = fptrunc {wide} %v to {pair.ir}""",
    }
    for form, ir in forms.items():
        yield form, Operation(f"{form}_{fmt.suffix}", (pair,), (pair,), f"  {ir}")


OPERATIONS = {(form, f): op for f in (HALF, BFLOAT) for form, op in _operations(f)}
PROGRAMS = [
    program_of("constant-lanes", route, OPERATIONS.values())
    for route in (Route.LEGALIZE, Route.PLUGIN)
]
