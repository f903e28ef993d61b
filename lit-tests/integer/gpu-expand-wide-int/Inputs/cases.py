"""Prints a module with one function for each wide operation of a group.

Usage: cases.py GROUP [--main]
With --main, the module also runs each on a table of operands and expected results.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import product
from random import Random

import reference
from reference import FORMATS

random = Random(1)


@dataclass(frozen=True)
class Case:
    """`code` computes `%r` from `%a`, `%b` and `%c`: integers of these widths."""

    name: str
    operands: list[int]
    result: int
    code: str
    expected: Callable[..., int | None]
    samples: Iterable[tuple[int, ...]]
    declaration: str = ""


def _call(
    result: str, intrinsic: str, *arguments: str, into: str = "%r"
) -> tuple[str, str]:
    """The call and its declaration. An argument is a type and a value."""
    callee = f"{result} @llvm.{intrinsic}"
    types = ", ".join(argument.split()[0] for argument in arguments)
    return (
        f"{into} = call {callee}({', '.join(arguments)})",
        f"declare {callee}({types})",
    )


def divisions() -> Iterator[Case]:
    for width, count in ((65, 100), (100, 100), (128, 1500), (200, 10)):
        ty, samples = f"i{width}", reference.pairs(width, random, count)
        dividends = [sample[:1] for sample in samples[::23]]
        constants = (10, 1 << 64, (1 << width) - 7) if width in (65, 128) else ()
        for op in ("udiv", "sdiv", "urem", "srem"):
            name, expected = f"{op}_{ty}", partial(reference.divide, op, width)
            code = f"%r = {op} {ty} %a, %b"
            yield Case(name, [width] * 2, width, code, expected, samples)
            for b in constants:
                code, by_b = f"%r = {op} {ty} %a, {b}", partial(expected, b=b)
                yield Case(f"{name}_{b}", [width], width, code, by_b, dividends)
        vector = f"<2 x {ty}>"
        code = (
            f"%x = insertelement {vector} zeroinitializer, {ty} %a, i32 1\n"
            f"%y = insertelement {vector} <{ty} 3, {ty} 3>, {ty} %b, i32 1\n"
            f"%z = srem {vector} %x, %y\n%r = extractelement {vector} %z, i32 1"
        )
        expected = partial(reference.divide, "srem", width)
        yield Case(f"srem_v2{ty}", [width] * 2, width, code, expected, samples[::7])


def _to_float(fmt: reference.Format, width: int, sign: str, bits: int) -> int:
    return fmt.nearest(reference.value(bits, width, sign))


def _half_away(size: Fraction) -> int:
    return math.floor(size + Fraction(1, 2))


def _conversions_of(width: int, fmt: reference.Format) -> Iterator[Case]:
    ty, bits, types = f"i{width}", f"i{fmt.width}", f"i{width}_{fmt.suffix}"
    integers = [(n,) for n in reference.edges(width) + fmt.ties(width, random)]
    reals = [(x,) for x in fmt.samples(width, random)]

    load = f"%x = bitcast {bits} %a to {fmt.name}\n"
    calls: list[tuple[str, Callable[..., int | None]]] = []
    for sign in "su":
        code = f"%x = {sign}itofp {ty} %a to {fmt.name}\n%r = bitcast {fmt.name} %x to {bits}"
        rounded = partial(_to_float, fmt, width, sign)
        yield Case(f"{sign}itofp_{types}", [width], fmt.width, code, rounded, integers)

        code = f"{load}%r = fpto{sign}i {fmt.name} %x to {ty}"
        exact = partial(fmt.to_integer, width=width, sign=sign, saturates=False)
        yield Case(f"fpto{sign}i_{types}", [fmt.width], width, code, exact, reals)
        calls.append((f"fpto{sign}i.sat", partial(exact, saturates=True)))
        if (sign, width, fmt.name) == ("s", 128, "double"):
            calls.append(("lrint", partial(exact, rounding=round)))
            calls.append(("llround", partial(exact, rounding=_half_away)))
    for op, expected in calls:
        name = f"{op.replace('.', '_')}_{types}"
        call, declaration = _call(ty, f"{op}.{ty}.{fmt.suffix}", f"{fmt.name} %x")
        yield Case(name, [fmt.width], width, load + call, expected, reals, declaration)


def conversions() -> Iterator[Case]:
    for width, fmt in product((65, 128, 256), FORMATS):
        yield from _conversions_of(width, fmt)
    # Wide enough to overflow a double.
    yield from _conversions_of(1100, FORMATS[-1])


def _checked_product(width: int, a: int, b: int) -> int:
    """The product, with the overflow bit folded into its lowest."""
    exact = reference.signed(a, width) * reference.signed(b, width)
    return exact % (1 << width) ^ (reference.fit(exact, width, "s", False) is None)


def _overflow(width: int, pairs: list[tuple[int, ...]]) -> Case:
    ty, both = f"i{width}", f"{{i{width}, i1}}"
    call, declaration = _call(
        both, f"smul.with.overflow.{ty}", f"{ty} %a", f"{ty} %b", into="%both"
    )
    code = (
        f"{call}\n%x = extractvalue {both} %both, 0\n%o = extractvalue {both} %both, 1\n"
        f"%y = zext i1 %o to {ty}\n%r = xor {ty} %x, %y"
    )
    checked = partial(_checked_product, width)
    return Case(f"smulo_{ty}", [width] * 2, width, code, checked, pairs, declaration)


def _funnel_shifts(width: int, large_amounts: list[int]) -> Iterator[Case]:
    ty = f"i{width}"
    triples = [
        (random.getrandbits(width), random.getrandbits(width), amount)
        for amount in (*range(2 * width + 2), *large_amounts)
    ]
    for op in ("fshl", "fshr"):
        name, shifted = f"{op}_{ty}", partial(reference.funnel, op, width)
        code, declaration = _call(ty, f"{op}.{ty}", f"{ty} %a", f"{ty} %b", f"{ty} %c")
        yield Case(name, [width] * 3, width, code, shifted, triples, declaration)


def _fixed_point(width: int, scale: int) -> Iterator[Case]:
    ty, samples = f"i{width}", reference.pairs(width, random, 30)
    arguments = f"{ty} %a", f"{ty} %b", f"i32 {scale}"
    for op in map("".join, product("su", ("mul", "div"), (".fix", ".fix.sat"))):
        name = f"{op.replace('.', '_')}_{ty}_{scale}"
        code, declaration = _call(ty, f"{op}.{ty}", *arguments)
        scaled = partial(reference.fixed, op, width, scale)
        yield Case(name, [width] * 2, width, code, scaled, samples, declaration)


def others() -> Iterator[Case]:
    for width in (65, 96, 128, 200):
        pairs = reference.pairs(width, random, 40)
        yield _overflow(width, pairs)
        yield from _funnel_shifts(width, [pair[0] for pair in pairs])
    scaled = [(16, 15), (32, 31), (40, 7), (64, 31), (64, 63), (128, 64), (129, 7)]
    for width, scale in scaled:
        yield from _fixed_point(width, scale)


GROUPS = {"divisions": divisions, "conversions": conversions, "others": others}


def stored(width: int) -> str:
    """Values lie in memory as whole words."""
    return f"i{-(-width // 64) * 64}"


def row_type(case: Case) -> str:
    return "{" + ", ".join(map(stored, [*case.operands, case.result])) + "}"


def function(case: Case) -> Iterator[str]:
    """Says whether a row's operands give its result."""
    yield f"define i1 @{case.name}(ptr %row) {{"
    names = [*"abc"[: len(case.operands)], "expected"]
    for index, (name, width) in enumerate(
        zip(names, [*case.operands, case.result], strict=True)
    ):
        cast = "trunc" if width % 64 else "bitcast"
        yield f"%{name}.slot = getelementptr {row_type(case)}, ptr %row, i32 0, i32 {index}"
        yield f"%{name}.words = load {stored(width)}, ptr %{name}.slot, align 8"
        yield f"%{name} = {cast} {stored(width)} %{name}.words to i{width}"
    yield f"{case.code}\n%right = icmp eq i{case.result} %r, %expected\nret i1 %right\n}}"


def checker(case: Case) -> Iterator[str]:
    rows = [(*sample, case.expected(*sample)) for sample in case.samples]
    types = list(map(stored, [*case.operands, case.result]))
    ty, name = row_type(case), case.name
    table = [
        f"{ty} {{{', '.join(f'{t} {v}' for t, v in zip(types, row, strict=True))}}}"
        for row in rows
        if row[-1] is not None
    ]
    text = f"{name}: %d checked, %d wrong"
    yield f"""\
@{name}.rows = constant [{len(table)} x {ty}] [{", ".join(table)}]
@{name}.text = constant [{len(text) + 2} x i8] c"{text}\\0A\\00"
define void @{name}.check() {{
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %before = phi i32 [ 0, %entry ], [ %wrong, %loop ]
  %row = getelementptr {ty}, ptr @{name}.rows, i32 %index
  %right = call i1 @{name}(ptr %row)
  %miss = select i1 %right, i32 0, i32 1
  %wrong = add i32 %before, %miss
  %next = add i32 %index, 1
  %more = icmp ult i32 %next, {len(table)}
  br i1 %more, label %loop, label %done
done:
  call i32 (i32, ptr, ...) @dprintf(i32 1, ptr @{name}.text, i32 %next, i32 %wrong)
  ret void
}}"""


def main(group: str, *options: str) -> None:
    cases = list(GROUPS[group]())
    print(*sorted({case.declaration for case in cases}), sep="\n")
    for case in cases:
        print(*function(case), sep="\n")
    if "--main" in options:
        for case in cases:
            print(*checker(case), sep="\n")
        print("declare i32 @dprintf(i32, ptr, ...)\ndefine i32 @main() {")
        print(
            *(f"call void @{case.name}.check()" for case in cases),
            "ret i32 0\n}",
            sep="\n",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
