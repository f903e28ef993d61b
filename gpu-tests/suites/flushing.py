"""Arithmetic and math functions in kernels whose denormal mode flushes subnormals."""

from harness import operations
from harness.functions import FUNCTIONS
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.target import TARGET
from harness.types import DOUBLE, FLOAT, HALF, Format

MODE = "preserve-sign,preserve-sign"
# NVIDIA's `double` arithmetic has no mode that flushes.
FLUSHED = (HALF, FLOAT, DOUBLE) if TARGET.is_amd else (HALF, FLOAT)
INSTRUCTIONS = ("fadd", "fmul")


def arithmetic(name: str, fmt: Format) -> Operation:
    ir = f"  %r = {name} {fmt.ir} %a, %b"
    return Operation(f"{name}_{fmt.suffix}", (fmt, fmt), (fmt,), ir)


_ARITHMETIC = [
    arithmetic(name, fmt) for name in INSTRUCTIONS for fmt in (HALF, FLOAT, DOUBLE)
]
FLUSHING_FLOAT = program_of(
    "flushing-float",
    Route.PLUGIN,
    [*_ARITHMETIC, *(operations.math(f, FLOAT) for f in FUNCTIONS.values())],
    attributes=f'"denormal-fp-math-f32"="{MODE}"',
)
FLUSHING_ALL = program_of(
    "flushing-all", Route.PLUGIN, _ARITHMETIC, attributes=f'"denormal-fp-math"="{MODE}"'
)
PROGRAMS = [FLUSHING_FLOAT, FLUSHING_ALL]
