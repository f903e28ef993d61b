"""The math functions under `portable`, in each form that must give the same bits."""

import dataclasses

from harness import operations, samples
from harness.functions import REAL, Function
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import FORMATS, Array, Format

from suites import c_library

LANES = 4
FAST = "afn reassoc contract arcp nsz"
FAST_ATTRIBUTES = '"unsafe-fp-math"="true" "no-signed-zeros-fp-math"="true"'
# The exact functions that a back end computes are left to `math_accuracy`.
CASES = [
    (function, fmt)
    for function in REAL
    for fmt in function.formats
    if function.is_built_in(FORMATS[-1])
]
INTRINSIC_CASES = [(function, fmt) for function, fmt in CASES if function.row.llvm_name]
# These take an integer too.
WITH_ORDER = {
    (name, fmt): operations.powi(fmt) if name == "powi" else c_library.REAL[name, fmt]
    for name in ("powi", "jn", "yn")
    for fmt in FORMATS[-2:]
}
KNOWN_POWER = 23


def constants(function: Function, fmt: Format) -> list[Array]:
    return [column[: 4 * LANES] for column in samples.ordinary(function, fmt)]


def of_constants(function: Function, fmt: Format) -> Operation:
    """LLVM would fold this call with the host's libm. It ignores its operands."""
    op = operations.math(function, fmt, 4 * LANES)
    ir = op.ir
    for name, column in zip("ab", constants(function, fmt), strict=False):
        lanes = (
            f"{fmt.ir} bitcast (i{fmt.bits} {bits} to {fmt.ir})" for bits in column
        )
        ir = ir.replace(f"%{name}", f"<{', '.join(lanes)}>")
    return dataclasses.replace(op, name=f"{op.name}_of_constants", ir=ir)


def known_power(fmt: Format) -> Operation:
    op = operations.powi(fmt)
    return dataclasses.replace(
        op, name=f"{op.name}_known", ir=op.ir.replace("%b", str(KNOWN_POWER))
    )


def _scalars(fmt: Format) -> list[Operation]:
    ops = [operations.math(function, fmt) for function, own in CASES if own is fmt]
    return ops + [op for (_, own), op in WITH_ORDER.items() if own is fmt]


def _other_forms(fmt: Format) -> list[Operation]:
    functions = [function for function, own in INTRINSIC_CASES if own is fmt]
    vectors = [operations.math(function, fmt, LANES, FAST) for function in functions]
    return [*vectors, *(of_constants(f, fmt) for f in functions), known_power(fmt)]


SCALARS, UNOPTIMIZED = (
    {fmt: program_of(f"same-{fmt.suffix}", route, _scalars(fmt)) for fmt in FORMATS}
    for route in (Route.PORTABLE, Route.PORTABLE_UNOPTIMIZED)
)
OTHER_FORMS = {
    fmt: program_of(
        f"forms-{fmt.suffix}",
        Route.PORTABLE,
        _other_forms(fmt),
        attributes=FAST_ATTRIBUTES,
    )
    for fmt in FORMATS
}
PROGRAMS = [*SCALARS.values(), *UNOPTIMIZED.values(), *OTHER_FORMS.values()]
