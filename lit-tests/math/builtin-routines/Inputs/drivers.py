"""Prints values.c with its table of the built-in routines.

Usage: drivers.py lowered LLVM_MAJOR TYPE   for the routines in the module of wrappers.py
       drivers.py printed                   for those that `gpupasses-export cuda` prints
"""

import sys
from pathlib import Path

import catalogue
from spellings import IR_TYPES
from wrappers import built_in, callable_in


def main(kind: str, *arguments: str) -> None:
    print(f'#include "{catalogue.ROOT}/tools/references.h"')
    print(f'#include "{Path(__file__).with_name("values.c")}"')
    if kind == "printed":
        print(catalogue.export("cuda"))
    table = []
    for row, fmt in built_in() if kind == "printed" else callable_in(*arguments):
        ty, operands = IR_TYPES[fmt], ", ".join("xy"[: len(row.operands)])
        name, printed = f"{row.name}_{ty}", f"{row.name}_{fmt}({operands}, 0)"
        print(f"double {name}(double x, double y)")
        print(f"{{ return {printed}; }}" if kind == "printed" else ";")
        print(f"static long double exact_{name}(long double x, long double y)")
        print(f"{{ return {row.long_double_name}({operands}); }}")
        numbers = f"{len(row.operands)}, {row.tuned_bound(fmt)}"
        numbers += f", {row.is_absolute_near_zeros:d}"
        table.append(f'{{"{name}", &{ty}_format, {numbers}, {name}, exact_{name}}},')
    print("const struct routine routines[] = {", *table, "{0}};", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
