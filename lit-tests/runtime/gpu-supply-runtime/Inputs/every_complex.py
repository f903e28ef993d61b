"""Prints what complex.test needs for each complex function of the catalogue, on `double`.

Usage: every_complex.py module   a module that uses each
       every_complex.py driver   complex.c, with the list of those that take one operand
"""

import sys
from pathlib import Path

import catalogue

ROWS = catalogue.load().complex_functions.values()


def print_module() -> None:
    for row in ROWS:
        result = "double" if row.returns_real else "{ double, double }"
        parameters = ", ".join(["double"] * 2 * row.operand_count)
        print(f"declare {result} @{row.c_name('f64')}({parameters})")
    used = ", ".join(f"ptr @{row.c_name('f64')}" for row in ROWS)
    print(f"@used = addrspace(1) global [{len(ROWS)} x ptr] [{used}]")


def print_driver() -> None:
    checks = " ".join(f"UNARY({row.name});" for row in ROWS if row.operand_count == 1)
    print(f"#define EACH_UNARY {checks}")
    print(f'#include "{Path(__file__).with_name("complex.c")}"')


if __name__ == "__main__":
    {"module": print_module, "driver": print_driver}[sys.argv[1]]()
