"""The exact values of the catalogue's functions, from the host's C library.

ctypes would round a `long double` result to a `double`, so the host's C compiler builds
a loop over arrays around each function.
"""

import ctypes
import functools
import subprocess
import tempfile
from collections.abc import Iterator, Sequence

import catalogue
import numpy as np
from catalogue import ComplexFunction, Function, Part

from harness.types import Array

C_TYPES: dict[type, str] = {
    np.longdouble: "long double",
    np.clongdouble: "long double complex",
    np.int32: "int",
    np.int64: "long",
}
PART_TYPES: dict[Part, type] = {
    Part.REAL: np.longdouble,
    Part.LONG_DOUBLE: np.longdouble,
    Part.INT: np.int32,
    Part.LONG: np.int64,
}


def _types(function: Function | ComplexFunction) -> tuple[list[type], list[type]]:
    """Of the operands and of the results."""
    if isinstance(function, ComplexFunction):
        result = np.longdouble if function.returns_real else np.clongdouble
        return [np.clongdouble] * function.operand_count, [result]
    operands, results = function.operands, function.results
    return [PART_TYPES[p] for p in operands], [PART_TYPES[p] for p in results]


def _loop(function: Function | ComplexFunction) -> Iterator[str]:
    operands, results = _types(function)
    arrays = [f"{C_TYPES[ty]} *a{n}" for n, ty in enumerate(operands + results)]
    arguments = [f"a{n}[i]" for n in range(len(operands))]
    stored = [f"&a{n}[i]" for n in range(len(operands), len(arrays))]
    stores_all = isinstance(function, Function) and function.stores_all
    assignment = "" if stores_all else f"*{stored.pop(0)} = "
    yield f"void each_{function.name}(long count, {', '.join(arrays)}) {{"
    yield "  for (long i = 0; i < count; i++)"
    yield f"    {assignment}{function.long_double_name}({', '.join(arguments + stored)});"
    yield "}"


@functools.cache
def _library() -> ctypes.CDLL:
    tables = catalogue.load()
    real = (f for f in tables.functions.values() if Part.TEXT not in f.operands)
    functions: list[Function | ComplexFunction] = [
        *real,
        *tables.complex_functions.values(),
    ]
    lines = ['#include "references.h"', *(line for f in functions for line in _loop(f))]
    return compile_c("\n".join(lines), "-fno-builtin", f"-I{catalogue.ROOT / 'tools'}")


def compile_c(source: str, *flags: str) -> ctypes.CDLL:
    options = [
        "-O1",
        "-Werror=implicit-function-declaration",
        "-shared",
        "-fPIC",
        *flags,
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/references.so"
        command = ["cc", *options, "-xc", "-", "-lm", "-o", path]
        subprocess.run(command, input=source, text=True, check=True)
        return ctypes.CDLL(path)


def exact(
    function: Function | ComplexFunction, operands: Sequence[Array]
) -> list[Array]:
    """Each result, from arrays of numbers and not of bit patterns."""
    operand_types, result_types = _types(function)
    columns = zip(np.broadcast_arrays(*operands), operand_types, strict=True)
    inputs: list[Array] = [np.ascontiguousarray(column, ty) for column, ty in columns]
    results: list[Array] = [np.empty(inputs[0].shape, ty) for ty in result_types]
    arrays = (array.ctypes for array in inputs + results)
    _library()[f"each_{function.name}"](ctypes.c_long(inputs[0].size), *arrays)
    return results
