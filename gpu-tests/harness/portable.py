"""The bits of the portable routines on the host.

`gpupasses-export portable` prints the routines as C, and the host's C compiler builds
that. So neither LLVM nor the plugin's passes have a part in these results.
"""

import ctypes
import functools
from collections.abc import Sequence

import catalogue
import numpy as np
from catalogue import Part

from harness.reference import compile_c
from harness.types import DOUBLE, FLOAT, Array, Format


@functools.cache
def _source() -> str:
    return catalogue.exported("portable")


def routine_name(row: catalogue.Function, fmt: Format) -> str | None:
    """A 16-bit function with no routine of its own is the `float` one."""
    names = (
        f"{row.name}_{each.suffix}" for each in (fmt, FLOAT if fmt.bits == 16 else fmt)
    )
    return next((name for name in names if f" {name}(" in _source()), None)


@functools.cache
def _library() -> ctypes.CDLL:
    loops = {}
    for row in catalogue.load().functions.values():
        for suffix in catalogue.FORMATS:
            name, real = f"{row.name}_{suffix}", "f64" if suffix == "f64" else "f32"
            types = (real if part is Part.REAL else "u32" for part in row.operands)
            arrays = "".join(f", {ty} *a{n}" for n, ty in enumerate(types))
            arguments = "".join(f"a{n}[i], " for n in range(len(row.operands)))
            loops[name] = (
                f"void each_{name}(long count, {real} *results{arrays}) {{\n"
                f"  for (long i = 0; i < count; i++) results[i] = {name}({arguments}0);\n}}"
            )
    used = (loop for name, loop in loops.items() if f" {name}(" in _source())
    return compile_c("\n".join([_source(), *used]), "-ffp-contract=off")


def on_host(row: catalogue.Function, fmt: Format, operands: Sequence[Array]) -> Array:
    """The results' bit patterns, from those of the operands."""
    wide = DOUBLE if fmt is DOUBLE else FLOAT
    inputs = [
        np.ascontiguousarray(
            wide.encode(fmt.decode(column)) if part is Part.REAL else column
        )
        for part, column in zip(row.operands, operands, strict=True)
    ]
    results = np.empty(inputs[0].shape, wide.storage)
    loop = _library()[f"each_{routine_name(row, fmt)}"]
    loop(ctypes.c_long(results.size), results.ctypes, *(each.ctypes for each in inputs))
    return fmt.encode(wide.decode(results))
