"""Prints a module that calls each built-in routine, and a table of them for values.c.

Usage: wrappers.py LLVM_MAJOR TYPE...
Every wrapper takes two doubles and returns one, whatever the routine's type.
"""

import sys

from spellings import INTRINSIC_SUFFIXES, has_intrinsic

FLOAT = ["sin", "cos", "tan", "atan", "log", "log2", "pow", "atan2", "fmod"]
DOUBLE = [*FLOAT, "asin", "sinh", "tanh"]
NARROW = [*DOUBLE, "acos", "cosh", "exp", "exp2", "exp10", "log10"]
ROUTINES = {
    "half": NARROW,
    "bfloat": NARROW,
    "float": FLOAT,
    "double": DOUBLE,
}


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


def print_wrapper(name: str, ty: str) -> None:
    operands = f"{ty} %x, {ty} %y" if name in ("pow", "atan2") else f"{ty} %x"
    intrinsic = f"{ty} @llvm.{name}.{INTRINSIC_SUFFIXES[ty]}({operands})"
    print(
        f'@{name}_{ty}_name = constant [{len(name + ty) + 2} x i8] c"{name} {ty}\\00"'
    )
    print(f"define double @{name}_{ty}(double %a, double %b) {{")
    print(
        convert("%x", "%a", "double", ty), convert("%y", "%b", "double", ty), sep="\n"
    )
    print(f"  %r = frem {ty} %x, %y" if name == "fmod" else f"  %r = call {intrinsic}")
    print(convert("%wide", "%r", ty, "double"), "  ret double %wide\n}", sep="\n")
    if name != "fmod":
        print(f"declare {intrinsic}")


def main(major: str, *types: str) -> None:
    print('target triple = "nvptx64-nvidia-cuda"')
    table = []
    for ty in types:
        for name in ROUTINES[ty]:
            if has_intrinsic(int(major), name):
                print_wrapper(name, ty)
                table += [f"ptr @{name}_{ty}_name", f"ptr @{name}_{ty}"]
    entries = ", ".join([*table, "ptr null", "ptr null"])
    print(f"@routines = constant [{len(table) + 2} x ptr] [{entries}]")


if __name__ == "__main__":
    main(*sys.argv[1:])
