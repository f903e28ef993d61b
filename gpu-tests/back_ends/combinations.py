"""Short sequences that a back end may fold into one instruction."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from harness.types import BFLOAT, DOUBLE, FLOAT, HALF, I32, Array, Format

from back_ends import exact, operands
from back_ends.case import Case
from back_ends.reals import call, is_normal_or_zero, real_case


def _constant(fmt: Format, number: float) -> str:
    if fmt.bits > 16:
        return f"[{fmt.ir} {number:.1f}]"
    return f"[{fmt.ir} 0x{'H' if fmt is HALF else 'R'}{int(fmt.encode(number)):04X}]"


def _in_one_format(fmt: Format) -> Iterator[Case]:
    ufuncs = (np.add, np.multiply, np.divide, np.sqrt)
    add, multiply, divide, root = (exact.in_format(fmt, each) for each in ufuncs)
    zero, one, four = (_constant(fmt, number) for number in (0, 1, 4))

    def case(name: str, count: int, ir: str, *reference: Any, **more: Any) -> Case:
        return real_case(name, fmt, count, ir.replace("T", fmt.ir), *reference, **more)

    yield case(
        *("product then sum", 3, "%p = fmul T %a, %b; %r = fadd T %p, %c"),
        lambda a, b, c: add(multiply(a, b), c),
        domain=lambda a, b, _: is_normal_or_zero(fmt, a * b),
    )
    ir = "%d = fsub T %a, %b; %r = fneg T %d"
    yield case("negated difference", 2, ir, lambda a, b: -add(a, -b))
    ir = f"%f = {call('fma', fmt, '%a, %b, %c')}; %r = fneg T %f"
    yield case("negated fma", 3, ir, lambda *xs: -exact.fma(*xs))
    ir = f"%m = {call('fabs', fmt, '%a')}; %n = fneg T %b; %r = fadd T %m, %n"
    yield case("signs in a sum", 2, ir, lambda a, b: add(abs(a), -b))
    ir = f"%s = fadd T %a, %b; %r = fmul T %s, {four}"
    yield case(
        *("scaled sum", 2, ir, lambda a, b: add(a, b) * 4),
        domain=lambda a, b: is_normal_or_zero(fmt, a + b),
    )
    yield case("quarter", 1, f"%r = fdiv T %a, {four}", lambda a: a / 4)
    ir = f"%r = fdiv T {one}, %a"
    yield case("reciprocal", 1, ir, lambda a: divide(np.ones_like(a), a))
    ir = f"%s = {call('sqrt', fmt, '%a')}; %r = fdiv T {one}, %s"
    yield case(
        "reciprocal root",
        1,
        ir,
        lambda a: divide(np.ones_like(a), root(a)),
    )
    ir = "%less = fcmp olt T %a, %b; %r = select i1 %less, T %a, T %b"
    yield case("selected minimum", 2, ir, lambda a, b: np.where(a < b, a, b))
    ir = f"%l = {call('maxnum', fmt, f'%a, {zero}')}; %r = {call('minnum', fmt, f'%l, {one}')}"
    yield case(
        *("clamp", 1, ir, lambda a: np.fmin(np.fmax(a, 0), 1)),
        samples=lambda: operands.quiet_pairs(fmt)[:1],
        domain=lambda a: a != 0,
    )
    yield from _reductions(fmt, {"fadd": add, "fmul": multiply})


def _reductions(fmt: Format, steps: dict[str, Callable[..., Array]]) -> Iterator[Case]:
    pair = f"<2 x {fmt.ir}>"
    gather = f"%u = insertelement {pair} poison, {fmt.ir} %a, i32 0; "
    gather += f"%v = insertelement {pair} %u, {fmt.ir} %b, i32 1; %r = call {fmt.ir} "
    for name, step in steps.items():
        ir = (
            f"{gather}@llvm.vector.reduce.{name}.v2{fmt.suffix}({fmt.ir} %c, {pair} %v)"
        )
        yield real_case(
            *(f"reduce {name}", fmt, 3, ir, lambda a, b, c, f=step: f(f(c, a), b)),
            domain=lambda a, _, c: is_normal_or_zero(fmt, a * c)
            & is_normal_or_zero(fmt, a + c),
            vector_lanes=None,
        )
    for name, step in (("fminimum", exact.minimum), ("fmaximum", exact.maximum)):
        ir = f"{gather}@llvm.vector.reduce.{name}.v2{fmt.suffix}({pair} %v)"
        yield real_case(f"reduce {name}", fmt, 2, ir, step, vector_lanes=None)


def _narrowed(fmt: Format) -> Iterator[Case]:
    """`float` arithmetic whose result is converted to `fmt`."""
    single = functools.partial(exact.rounded, FLOAT)

    def case(name: str, count: int, ir: str, *reference: Any, **more: Any) -> Case:
        ir += f"; %r = fptrunc float %w to {fmt.ir}"
        name = f"{name} to {fmt.suffix} from"
        return real_case(name, FLOAT, count, ir, *reference, results=(fmt,), **more)

    def unfused(a: Array, b: Array, c: Array) -> Array:
        return single(single(a * b) + c)

    def has_normal_product(a: Array, b: Array, _: Array) -> Array:
        return is_normal_or_zero(FLOAT, a * b)

    product = "%p = fmul float %a, %b; "
    yield case("product", 2, "%w = fmul float %a, %b", lambda a, b: single(a * b))
    ir = f"{product}%w = fneg float %p"
    yield case("negated product", 2, ir, lambda a, b: -single(a * b))
    ir = "%w = fdiv float %a, [float 4.0]"
    yield case("quarter", 1, ir, lambda a: single(a / 4))
    ir = "%w = fdiv float %a, %b"
    yield case("quotient", 2, ir, lambda a, b: single(a / b))
    ir = f"%w = {call('fma', FLOAT, '%a, %b, %c')}"
    yield case("fma", 3, ir, lambda *xs: single(exact.fma(*xs)))
    ir = f"{product}%w = fadd float %p, %c"
    yield case("product then sum", 3, ir, unfused, domain=has_normal_product)
    yield case(
        *("fmuladd", 3, f"%w = {call('fmuladd', FLOAT, '%a, %b, %c')}", unfused),
        other_reference=lambda *xs: single(exact.fma(*xs)),
        domain=has_normal_product,
    )
    ir = f"%w = fptrunc double %a to float; %r = fptrunc float %w to {fmt.ir}"
    samples = functools.partial(operands.narrowed, DOUBLE, fmt)
    yield Case(
        f"f64 through f32 to {fmt.suffix}", (DOUBLE,), (fmt,), ir, samples, single
    )
    ir = f"%w = uitofp i32 %a to float; %r = fptrunc float %w to {fmt.ir}"
    samples = functools.partial(operands.integers, I32)
    yield Case(f"i32 through f32 to {fmt.suffix}", (I32,), (fmt,), ir, samples, single)


def _widened(fmt: Format) -> Iterator[Case]:
    """`float` arithmetic on operands that are converted from `fmt`."""
    single = functools.partial(exact.rounded, FLOAT)
    widen = "".join(f"%{v}w = fpext {fmt.ir} %{v} to float; " for v in "abc")
    yield real_case(
        *("widened product then sum", fmt, 3),
        f"{widen}%p = fmul float %aw, %bw; %r = fadd float %p, %cw",
        lambda a, b, c: single(a * b) + c,
        results=(FLOAT,),
        domain=lambda a, b, _: is_normal_or_zero(FLOAT, a * b),
    )
    ir = f"{widen}%r = {call('fma', FLOAT, '%aw, %bw, %cw')}"
    yield real_case("widened fma", fmt, 3, ir, exact.fma, results=(FLOAT,))


def cases(fmt: Format) -> Iterator[Case]:
    yield from _in_one_format(fmt)
    if fmt in (HALF, BFLOAT):
        yield from _narrowed(fmt)
        yield from _widened(fmt)
