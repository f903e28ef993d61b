"""Integer operations of up to 64 bits. The references are Python's integers."""

import functools
import operator
from collections.abc import Callable, Iterator

import numpy as np
from harness.types import I16, I32, I64, Array, Type

from back_ends import exact, operands
from back_ends.case import Case

I8 = Type("i8", "i8", "char", 8)
INTEGERS = (I8, I16, I32, I64)
Function = Callable[[int, int], int]


def _case(
    name: str,
    ty: Type,
    ir: str,
    function: Function,
    domain: Callable[[Array, Array], Array] | None = None,
    result: Type | None = None,
) -> Case:
    """`ir` calls the operands' type T. They are signed if `name` begins with s."""
    result = result or ty
    mask = (1 << result.bits) - 1

    def reference(*columns: Array) -> Array:
        a, b = ((exact.signed(x) if name[0] == "s" else x).tolist() for x in columns)
        return np.array([each & mask for each in map(function, a, b)], np.uint64)

    return Case(
        *(f"{name} {ty.ir}", (ty, ty), (result,), ir.replace("T", ty.ir)),
        *(functools.partial(operands.integer_pairs, ty), reference, domain),
        vector_lanes=4 if ty is I8 else 2,
    )


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _instructions(ty: Type) -> Iterator[Case]:
    top = 1 << ty.bits - 1

    def divides(a: Array, b: Array) -> Array:
        result: Array = (b != 0) & ((a != top) | (exact.signed(b) != -1))
        return result

    for name in ("add", "sub", "mul"):
        yield _case(name, ty, f"%r = {name} T %a, %b", getattr(operator, name))
    for sign in "su":
        yield _case(f"{sign}div", ty, f"%r = {sign}div T %a, %b", _quotient, divides)
        ir = f"%r = {sign}rem T %a, %b"
        yield _case(f"{sign}rem", ty, ir, lambda a, b: a - _quotient(a, b) * b, divides)
        ir = f"%r = {sign}div T %a, [T 7]"
        yield _case(f"{sign}div by 7", ty, ir, lambda a, _: _quotient(a, 7))
    ir = f"%r = xor T %a, [T {top}]"
    yield _case("xor top", ty, ir, lambda a, _: a ^ top)
    shift = f"%n = and T %b, [T {ty.bits - 1}]; %r = {{}} T %a, %n"
    yield _case("shl", ty, shift.format("shl"), lambda a, b: a << b % ty.bits)
    for name, opcode in (("lshr", "lshr"), ("signed shr", "ashr")):
        yield _case(name, ty, shift.format(opcode), lambda a, b: a >> b % ty.bits)


def _intrinsics(ty: Type) -> Iterator[Case]:
    bits, top = ty.bits, 1 << ty.bits - 1
    binary: dict[str, Function] = {
        **{"smin": min, "smax": max, "umin": min, "umax": max},
        "sadd.sat": lambda a, b: max(-top, min(a + b, top - 1)),
        "ssub.sat": lambda a, b: max(-top, min(a - b, top - 1)),
        "uadd.sat": lambda a, b: min(a + b, 2 * top - 1),
        "usub.sat": lambda a, b: max(a - b, 0),
    }
    others: dict[str, tuple[str, Function]] = {
        "abs": (", [[i1 0]]", lambda a, _: min(a, 2 * top - a)),
        "ctlz": (", [[i1 0]]", lambda a, _: bits - a.bit_length()),
        "cttz": (", [[i1 0]]", lambda a, _: (a & -a).bit_length() - 1 if a else bits),
        "ctpop": ("", lambda a, _: a.bit_count()),
        "bitreverse": ("", lambda a, _: int(f"{a:0{bits}b}"[::-1], 2)),
        "fshl": (", T %b, T %b", lambda a, b: (a << bits | b) << b % bits >> bits),
        "fshr": (", T %b, T %b", lambda a, b: (a << bits | b) >> b % bits),
    }
    others |= {name: (", T %b", function) for name, function in binary.items()}
    for name, (rest, function) in others.items():
        yield _case(name, ty, f"%r = call T @llvm.{name}.T(T %a{rest})", function)


def _widened(ty: Type, wide: Type, sign: str) -> Iterator[Case]:
    """What a back end makes one widening multiplication of."""
    top = ty.bits - 1
    extend, flag = ("sext", "nsw") if sign == "s" else ("zext", "nuw")
    widen = f"{extend} T {{}} to {wide.ir}".format

    def case(name: str, ir: str, function: Function) -> Case:
        return _case(f"{sign} {name} {wide.ir}", ty, ir, function, result=wide)

    ir = f"%x = {widen('%a')}; %y = {widen('%b')}; %r = mul {wide.ir} %x, %y"
    yield case("product", ir, operator.mul)
    ir = f"%x = {widen('%a')}; %r = shl {wide.ir} %x, [{wide.ir} {top}]"
    yield case("then shifted", ir, lambda a, _: a << top)
    # The operand is -1 or 0 if signed, and else 1 or 0: all that does not overflow.
    ir = f"%s = shl {flag} T %a, [T {top}]; %r = {widen('%s')}"
    fits = (1 << ty.bits) - 1 if sign == "s" else 1
    yield _case(
        *(f"{sign} shifted {wide.ir}", ty, ir, lambda a, _: a << top),
        *(lambda a, _: (a == 0) | (a == fits), wide),
    )


def cases(ty: Type) -> Iterator[Case]:
    yield from _instructions(ty)
    yield from _intrinsics(ty)
    for wide in (each for each in (I32, I64) if each.bits > ty.bits):
        yield from _widened(ty, wide, "s")
        yield from _widened(ty, wide, "u")
