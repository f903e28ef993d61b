"""Reads the table in docs/passes/math-functions.md. A cargo test checks its first columns.

Usage: math_table.py MANUAL module LLVM_MAJOR   prints every row at every type, as one module
       math_table.py MANUAL table PLUGIN        prints the table with what the plugin does now
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from spellings import C_SUFFIXES, CPUS, INTRINSIC_SUFFIXES, c_symbol, has_intrinsic


@dataclass(frozen=True)
class Row:
    cells: tuple[str, ...]

    @property
    def c_name(self) -> str:
        return self.cells[0].strip("`")

    @property
    def instruction(self) -> str:
        return self.cells[1].strip("`")

    def types(self, real: str, lanes: int) -> tuple[list[str], list[str]]:
        """Of the operands and of the results."""
        named = {
            "T": real,
            "int": "i32",
            "long": "i64",
            "long double": "double",
            "char *": "ptr",
        }
        operands, results = (
            [
                f"<{lanes} x {named[part]}>" if lanes else named[part]
                for part in side.split(", ")
            ]
            for side in self.cells[2].strip("`").split(" → ")
        )
        if self.instruction == "llvm.powi":
            operands[1] = "i32"  # All lanes share one exponent.
        return operands, results


@dataclass(frozen=True)
class Function:
    """`definition` is what follows the name, and `declaration` what it needs."""

    declaration: str
    definition: str


def suffix(ty: str) -> str:
    *lanes, element = ty.strip("<>").split(" x ")
    return "".join(f"v{count}" for count in lanes) + INTRINSIC_SUFFIXES.get(
        element, element
    )


def function(result: str, operands: list[str], operation: str, callee: str) -> Function:
    parameters = ", ".join(f"{ty} %x{index}" for index, ty in enumerate(operands))
    declaration = f"declare {result} @{callee}({', '.join(operands)})" if callee else ""
    body = f"{operation} {result} " + (
        f"@{callee}({parameters})" if callee else "%x0, %x1"
    )
    if result != "void":
        body = f"%r = {body}\n  store {result} %r, ptr %out"
    definition = f"(ptr %out, {parameters}) {{\n  {body}\n  ret void\n}}"
    return Function(declaration, definition)


def as_instruction(row: Row, real: str, lanes: int = 0, flags: str = "") -> Function:
    operands, results = row.types(real, lanes)
    if row.instruction == "frem":
        return function(results[0], operands, f"frem {flags}", "")
    overloads = dict.fromkeys(map(suffix, results + operands))
    result = results[0] if len(results) == 1 else f"{{ {', '.join(results)} }}"
    return function(
        result, operands, f"call {flags}", ".".join([row.instruction, *overloads])
    )


def as_c_call(row: Row, real: str) -> Function:
    operands, results = row.types(real, 0)
    if row.c_name.startswith("sincos"):
        results.insert(0, "void")
    name = c_symbol(row.c_name, real)
    return function(results[0], operands + ["ptr"] * len(results[1:]), "call", name)


def module(functions: list[Function]) -> str:
    lines = sorted({each.declaration for each in functions})
    lines += (f"define void @f{n}{each.definition}" for n, each in enumerate(functions))
    return "\n".join(lines) + "\n"


def every_form(row: Row, llvm: int) -> Iterator[Function]:
    if row.c_name:
        yield from (as_c_call(row, real) for real in C_SUFFIXES)
    name = row.instruction.removeprefix("llvm.")
    if not name or not has_intrinsic(llvm, name):
        return
    has_vectors = name != "llround" and (name != "lround" or llvm >= 20)
    for real in INTRINSIC_SUFFIXES:
        yield as_instruction(row, real)
        if has_vectors:
            yield as_instruction(row, real, lanes=3 if real == "float" else 2)
        if row.cells[2].endswith("→ T`"):
            yield as_instruction(row, real, flags="afn")


def route(row: Row, real: str, triple: str, plugin: str) -> str:
    if not row.instruction and real not in C_SUFFIXES:
        return ""
    ir = module(
        [as_instruction(row, real) if row.instruction else as_c_call(row, real)]
    )
    opt = [
        "opt",
        f"-load-pass-plugin={plugin}",
        f"-mtriple={triple}",
        f"-mcpu={CPUS[triple]}",
    ]
    passes = ["-passes=gpu-lower-libm,gpu-lower-math", "-pass-remarks=gpu-", "-S"]
    done = subprocess.run(
        opt + passes, input=ir, text=True, capture_output=True, check=True
    )
    if re.search("@__(nv|ocml)_", done.stdout):
        return "library"
    is_only_widened = row.instruction and row.instruction in done.stdout
    return "back end" if not done.stderr or is_only_widened else "built-in"


def routes(row: Row, triple: str, plugin: str) -> list[str]:
    half, bfloat, *wide = (
        route(row, real, triple, plugin) for real in INTRINSIC_SUFFIXES
    )
    return [half if bfloat in ("", half) else f"{half} / {bfloat}", *wide]


def main(manual: str, what: str, argument: str) -> None:
    lines = re.findall(r"^\|(.* → .*)\|$", Path(manual).read_text(), re.MULTILINE)
    rows = [Row(tuple(cell.strip() for cell in line.split("|"))) for line in lines]
    if not rows:
        raise SystemExit(f"error: {manual} has no table of functions")
    if what == "module":
        print(module([form for row in rows for form in every_form(row, int(argument))]))
        return
    for row in rows:
        found = (cell for triple in CPUS for cell in routes(row, triple, argument))
        print("|", " | ".join([*row.cells[:3], *found]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
