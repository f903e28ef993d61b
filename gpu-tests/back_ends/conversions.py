"""Conversions among the floating-point formats, and between those and integers."""

import functools
from collections.abc import Iterator

import numpy as np
from harness.types import FORMATS, I64, Array, Format, Type

from back_ends import exact, operands
from back_ends.case import Case
from back_ends.integers import INTEGERS


def _between_formats(source: Format, fmt: Format) -> Case:
    is_narrowing = source.bits > fmt.bits
    opcode = "fptrunc" if is_narrowing else "fpext"
    return Case(
        *(f"{opcode} {source.suffix} {fmt.suffix}", (source,), (fmt,)),
        f"%r = {opcode} {source.ir} %a to {fmt.ir}",
        lambda: operands.narrowed(source, fmt)
        if is_narrowing
        else operands.singles(source),
        np.positive,
    )


def _with_integer(fmt: Format, ty: Type, sign: str) -> Iterator[Case]:
    least, greatest = exact.integer_limits(ty.bits, sign == "s")

    def value_of(bits: Array) -> Array:
        return (exact.signed(bits) if sign == "s" else bits).astype(np.longdouble)

    def saturate(x: Array) -> Array:
        whole = np.clip(np.trunc(x), least, greatest)
        return exact.integer_bits(np.where(np.isnan(x), 0, whole))

    def fits(x: Array) -> Array:
        result: Array = (least <= np.trunc(x)) & (np.trunc(x) <= greatest)
        return result

    ir = f"%r = {sign}itofp {ty.ir} %a to {fmt.ir}"
    samples = functools.partial(operands.integers, ty)
    yield Case(
        f"{sign}itofp {ty.ir} {fmt.suffix}", (ty,), (fmt,), ir, samples, value_of
    )

    opcode, types = f"fpto{sign}i", f"{fmt.suffix} {ty.ir}"
    samples = functools.partial(operands.singles, fmt)
    ir = f"%r = {opcode} {fmt.ir} %a to {ty.ir}"
    yield Case(f"{opcode} {types}", (fmt,), (ty,), ir, samples, saturate, fits)
    ir = f"%r = call {ty.ir} @llvm.{opcode}.sat.{ty.ir}.{fmt.suffix}({fmt.ir} %a)"
    yield Case(f"{opcode}.sat {types}", (fmt,), (ty,), ir, samples, saturate)


def _from_odd_width(fmt: Format, bits: int) -> Case:
    unused = 64 - bits
    return Case(
        *(f"sitofp i{bits} {fmt.suffix}", (I64,), (fmt,)),
        f"%n = trunc i64 %a to i{bits}; %r = sitofp i{bits} %n to {fmt.ir}",
        lambda: operands.integers(I64),
        lambda x: (exact.signed(x << unused) >> unused).astype(np.longdouble),
        vector_lanes=None,
    )


def cases(fmt: Format) -> Iterator[Case]:
    yield from (
        _between_formats(each, fmt) for each in FORMATS if each.bits != fmt.bits
    )
    for ty in INTEGERS:
        yield from _with_integer(fmt, ty, "s")
        yield from _with_integer(fmt, ty, "u")
    yield from (_from_odd_width(fmt, bits) for bits in (1, 27, 48))
