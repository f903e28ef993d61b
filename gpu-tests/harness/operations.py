"""Spells a math function as an `Operation`: LLVM's intrinsic and CUDA's best match."""

import dataclasses
from collections.abc import Sequence

from catalogue import Part

from harness.functions import Function
from harness.kernels import Operation
from harness.types import DOUBLE, FLOAT, I32, I64, Format, Type

# What cuda_fp16.h and cuda_bf16.h offer as `hsin` and the like.
CUDA_16_BIT = (
    "sin",
    "cos",
    "tanh",
    "exp",
    "exp2",
    "exp10",
    "log",
    "log2",
    "log10",
    "rsqrt",
)
# CUDA has these as `__powf` and the like, as well as the catalogue's fast forms.
CUDA_FAST = ("tanh", "pow")


def shaped(ty: Type, lanes: int) -> Type:
    return ty.vector(lanes) if lanes > 1 else ty


def type_of(part: Part, fmt: Format) -> Type:
    return {Part.INT: I32, Part.LONG: I64, Part.LONG_DOUBLE: DOUBLE}.get(part, fmt)


def call(
    callee: str, operands: Sequence[Type], results: Sequence[Type], flags: str = ""
) -> Operation:
    """A call of `callee`, which returns a struct if there are two results."""
    name = f"{callee.removeprefix('llvm.')} {flags}".strip(" _")
    types = [ty.ir for ty in operands]
    arguments = ", ".join(f"{ty} %{v}" for ty, v in zip(types, "abc", strict=False))
    if len(results) == 1:
        returned = results[0].ir
        ir = f"  %r = call {flags} {returned} @{callee}({arguments})"
    else:
        returned = f"{{ {', '.join(ty.ir for ty in results)} }}"
        ir = (
            f"  %both = call {flags} {returned} @{callee}({arguments})\n"
            f"  %r = extractvalue {returned} %both, 0\n"
            f"  %s = extractvalue {returned} %both, 1"
        )
    return Operation(
        name.replace(".", "_").replace(" ", "_"),
        tuple(operands),
        tuple(results),
        ir,
        declarations=(f"declare {returned} @{callee}({', '.join(types)})",),
    )


def _c_name(function: Function, fmt: Format) -> str:
    return function.row.name + ("" if fmt is DOUBLE else "f")


def _cuda_call(function: Function, fmt: Format, lanes: int, afn: bool) -> str:
    name, operands = function.name, "ab"[: len(function.ranges)]
    is_fast = afn and (function.row.has_fast_form or name in CUDA_FAST)
    if fmt.bits == 16 and name in CUDA_16_BIT:
        native = ("h2" if lanes == 2 else "h") + name
        if afn and name == "tanh":
            return f"{native}_approx(a)"
        if not is_fast:
            return f"{native}(a)"
    callee = _c_name(function, fmt)
    if is_fast and fmt is not DOUBLE:
        callee = f"__{callee}"
    wide = DOUBLE if fmt is DOUBLE else FLOAT
    calls = [
        f"{callee}({', '.join(f'{wide.cuda}({v}{lane})' for v in operands)})"
        for lane in ([".x", ".y"] if lanes == 2 else [""])
    ]
    if lanes == 2:
        return f"__floats2{fmt.cuda.removeprefix('nv_')}2_rn({', '.join(calls)})"
    return f"{fmt.cuda}({calls[0]})"


def math(function: Function, fmt: Format, lanes: int = 1, flags: str = "") -> Operation:
    """LLVM's form, or else a scalar call of C's function.

    The CUDA form exists for scalars and for pairs of 16-bit values.
    """
    ty = shaped(fmt, lanes)
    operands = [ty] * len(function.ranges)
    row, overloaded = function.row, f"llvm.{function.name}.{ty.suffix}"
    op = call(
        overloaded if row.llvm_name else row.c_name(fmt.suffix), operands, [ty], flags
    )
    if row.instruction:
        ir = f"  %r = {row.instruction} {flags} {ty.ir} %a, %b"
        op = dataclasses.replace(op, ir=ir, declarations=())
    cuda = _cuda_call(function, fmt, lanes, flags == "afn")
    return dataclasses.replace(op, cuda=f"r = {cuda};")


def libdevice(function: Function, fmt: Format) -> Operation:
    """`math(function, fmt)` as a direct call of libdevice, under the same name."""
    op = math(function, fmt)
    direct = call(f"__nv_{_c_name(function, fmt)}", op.operands, op.results)
    return dataclasses.replace(direct, name=op.name)


def powi(fmt: Format, lanes: int = 1, flags: str = "", power: Type = I32) -> Operation:
    ty = shaped(fmt, lanes)
    op = call(f"llvm.powi.{ty.suffix}.{power.suffix}", [ty, power], [ty], flags)
    # CUDA's pow(float, int) is a double pow. libdevice's loop is the faster rival.
    cuda = (
        "__nv_powi(a, b)" if fmt is DOUBLE else f"{fmt.cuda}(__nv_powif(float(a), b))"
    )
    if flags == "afn":
        # This is NaN for a negative base, which the plugin's code is not.
        cuda = f"{fmt.cuda}(__powf(float(a), b))"
    return dataclasses.replace(op, cuda=f"r = {cuda};")


def sin_and_cos(fmt: Format) -> Operation:
    """Two separate calls on one value, against CUDA's `sincos`."""
    sin, cos = (call(f"llvm.{f}.{fmt.suffix}", [fmt], [fmt]) for f in ("sin", "cos"))
    return Operation(
        f"sin_and_cos_{fmt.suffix}",
        (fmt,),
        (fmt, fmt),
        f"{sin.ir}\n{cos.ir.replace('%r', '%s')}",
        f"sincos{'' if fmt is DOUBLE else 'f'}(a, &r, &s);",
        sin.declarations + cos.declarations,
    )
