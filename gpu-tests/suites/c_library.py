"""C's real and complex functions, called by name."""

from harness import catalogue, operations
from harness.functions import ROWS
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import DOUBLE, FLOAT, HALF, Format

FORMATS = (HALF, FLOAT, DOUBLE)
# A kernel of the harness cannot take a string.
C_ROWS = {
    name: row
    for name, row in ROWS.items()
    if row.c_names and catalogue.Part.TEXT not in row.operands
}
COMPLEX_ROWS = catalogue.load().complex_functions


def _real(row: catalogue.Function, fmt: Format, attribute: str) -> Operation:
    operands = tuple(operations.type_of(part, fmt) for part in row.operands)
    results = tuple(operations.type_of(part, fmt) for part in row.results)
    stored = list(zip("rs", results, strict=False))[0 if row.stores_all else 1 :]
    assignment, returned = ("", "void") if row.stores_all else ("%r = ", results[0].ir)
    callee = f"{returned} @{row.c_name(fmt.suffix)}"
    arguments = [(ty.ir, f"%{v}") for ty, v in zip(operands, "abc", strict=False)]
    arguments += [("ptr", f"%{v}.stored") for v, _ in stored]
    lines = [
        *(f"  %{v}.stored = alloca {ty.ir}" for v, ty in stored),
        f"  {assignment}call {callee}({', '.join(map(' '.join, arguments))}) {attribute}",
        *(f"  %{v} = load {ty.ir}, ptr %{v}.stored" for v, ty in stored),
    ]
    return Operation(
        f"{row.name}_{fmt.suffix}",
        operands,
        results,
        "\n".join(lines),
        declarations=(f"declare {callee}({', '.join(ty for ty, _ in arguments)})",),
    )


def _complex(row: catalogue.ComplexFunction, fmt: Format) -> Operation:
    pair = fmt.vector(2)
    result = fmt if row.returns_real else pair
    return operations.call(row.c_name(fmt.suffix), [pair] * row.operand_count, [result])


REAL = {(name, f): _real(row, f, "") for name, row in C_ROWS.items() for f in FORMATS}
NO_BUILTIN = {name: _real(row, FLOAT, "nobuiltin") for name, row in C_ROWS.items()}
COMPLEX = {
    (name, fmt): _complex(row, fmt)
    for name, row in COMPLEX_ROWS.items()
    for fmt in (FLOAT, DOUBLE)
}
REAL_PROGRAM = program_of("libm", Route.LEGALIZE, REAL.values())
NO_BUILTIN_PROGRAM = program_of("libm-weak", Route.PLUGIN, NO_BUILTIN.values())
COMPLEX_PROGRAM = program_of("complex", Route.PLUGIN, COMPLEX.values())
PROGRAMS = {REAL_PROGRAM, NO_BUILTIN_PROGRAM, COMPLEX_PROGRAM}
