"""Prints a module that calls each built-in routine.

Usage: wrappers.py LLVM_MAJOR TYPE... [--no-libm]
Every wrapper takes two doubles and returns one, whatever the routine's type.
--no-libm leaves out the functions that only C has.
"""

import sys
from collections.abc import Iterator

import catalogue
from catalogue import Function
from spellings import IR_TYPES, has_intrinsic


def built_in() -> Iterator[tuple[Function, str]]:
    """Each function of one or two real operands, with each format of a tuned routine."""
    for row in catalogue.load().functions.values():
        if row.is_real and len(row.operands) <= 2:
            yield from ((row, fmt) for fmt in row.formats if row.tuned_bound(fmt))


def callable_in(major: str, *types: str) -> Iterator[tuple[Function, str]]:
    for row, fmt in built_in():
        if IR_TYPES[fmt] in types and has_intrinsic(int(major), row.llvm_name or ""):
            yield row, fmt


def convert(target: str, source: str, old: str, new: str) -> str:
    """16-bit types go by way of float, which every host converts."""
    middle = "double" if old == new else "float"
    steps = []
    for name, value, start, end in (
        (f"{target}.step", source, old, middle),
        (target, f"{target}.step", middle, new),
    ):
        opcode = (
            "bitcast" if start == end else "fptrunc" if old == "double" else "fpext"
        )
        steps.append(f"  {name} = {opcode} {start} {value} to {end}")
    return "\n".join(steps)


def print_wrapper(row: Function, fmt: str) -> None:
    ty = IR_TYPES[fmt]
    if row.instruction:
        operation = f"{row.instruction} {ty} %x, %y"
    else:
        callee = f"{row.intrinsic}.{fmt}" if row.intrinsic else row.c_name(fmt)
        operands = ", ".join(f"{ty} %{name}" for name in "xy"[: len(row.operands)])
        operation = f"call {ty} @{callee}({operands})"
        print(f"declare {ty} @{callee}({operands})")
    print(f"define double @{row.name}_{ty}(double %a, double %b) {{")
    print(convert("%x", "%a", "double", ty))
    print(convert("%y", "%b", "double", ty))
    print(f"  %r = {operation}")
    print(convert("%wide", "%r", ty, "double"))
    print("  ret double %wide\n}")


def main(major: str, *types: str) -> None:
    print('target triple = "nvptx64-nvidia-cuda"')
    for row, fmt in callable_in(major, *types):
        if row.llvm_name or "--no-libm" not in types:
            print_wrapper(row, fmt)


if __name__ == "__main__":
    main(*sys.argv[1:])
