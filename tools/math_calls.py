#!/usr/bin/env python3
"""Prints a module that calls every function of the catalogue, at every type.

Usage: math_calls.py c            by its C names
       math_calls.py LLVM_MAJOR   also in each form that this LLVM has
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import catalogue
from catalogue import Function, Part
from spellings import IR_TYPES, has_intrinsic

PART_SUFFIXES = {
    Part.INT: "i32",
    Part.LONG: "i64",
    Part.LONG_DOUBLE: "f64",
    Part.TEXT: "ptr",
}


@dataclass(frozen=True)
class Type:
    """A scalar, by its suffix in an intrinsic's name, or with `lanes` a vector."""

    element: str
    lanes: int = 0

    def __str__(self) -> str:
        scalar = IR_TYPES.get(self.element, self.element)
        return f"<{self.lanes} x {scalar}>" if self.lanes else scalar

    @property
    def suffix(self) -> str:
        return f"v{self.lanes}{self.element}" if self.lanes else self.element


@dataclass(frozen=True)
class Caller:
    """`definition` is what follows the name, and `declaration` what it needs."""

    declaration: str
    definition: str


def _types(parts: Iterable[Part], fmt: str, lanes: int = 0) -> list[Type]:
    return [Type(PART_SUFFIXES.get(part, fmt), lanes) for part in parts]


def _caller(result: str, operands: list[Type], operation: str, callee: str) -> Caller:
    """Without a `callee`, the operation is a binary instruction."""
    parameters = ", ".join(f"{ty} %x{index}" for index, ty in enumerate(operands))
    declaration = f"declare {result} @{callee}({parameters})" if callee else ""
    body = f"{operation} {result} " + (
        f"@{callee}({parameters})" if callee else "%x0, %x1"
    )
    if result != "void":
        body = f"%r = {body}\n  store {result} %r, ptr %out"
    return Caller(declaration, f"(ptr %out, {parameters}) {{\n  {body}\n  ret void\n}}")


def by_llvm_name(row: Function, fmt: str, lanes: int = 0, flags: str = "") -> Caller:
    operands, results = (
        _types(row.operands, fmt, lanes),
        _types(row.results, fmt, lanes),
    )
    if row.instruction:
        return _caller(str(results[0]), operands, f"{row.instruction} {flags}", "")
    if row.name == "powi":
        operands[1] = Type("i32")  # All lanes share one exponent.
    overloads = dict.fromkeys(ty.suffix for ty in results + operands)
    result = ", ".join(map(str, results))
    callee = ".".join([f"llvm.{row.llvm_name}", *overloads])
    returned = result if len(results) == 1 else f"{{ {result} }}"
    return _caller(returned, operands, f"call {flags}", callee)


def by_c_name(row: Function, fmt: str) -> Caller:
    returned, *stored = [Type("void")] * row.stores_all + _types(row.results, fmt)
    operands = _types(row.operands, fmt) + [Type("ptr")] * len(stored)
    return _caller(str(returned), operands, "call", row.c_name(fmt))


def module(callers: list[Caller]) -> str:
    lines = sorted({each.declaration for each in callers})
    lines += (f"define void @f{n}{each.definition}" for n, each in enumerate(callers))
    return "\n".join(lines) + "\n"


def _c_forms(row: Function) -> Iterator[Caller]:
    yield from (by_c_name(row, fmt) for fmt in sorted(set(row.c_names.values())))


def _llvm_forms(row: Function, llvm: int) -> Iterator[Caller]:
    if not row.llvm_name or not has_intrinsic(llvm, row.llvm_name):
        return
    has_vectors = row.name != "llround" and (row.name != "lround" or llvm >= 20)
    for fmt in row.formats:
        yield by_llvm_name(row, fmt)
        if has_vectors:
            yield by_llvm_name(row, fmt, lanes=3 if fmt == "f32" else 2)
        if row.results == (Part.REAL,):
            yield by_llvm_name(row, fmt, flags="afn")


def main(forms: str) -> None:
    callers: list[Caller] = []
    for row in catalogue.load().functions.values():
        callers += _c_forms(row)
        if forms != "c":
            callers += _llvm_forms(row, int(forms))
    print(module(callers))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (sys.argv[1] == "c" or sys.argv[1].isdigit()):
        raise SystemExit(__doc__)
    main(sys.argv[1])
