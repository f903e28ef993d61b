"""Single floating-point operations."""

import functools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from harness.types import DOUBLE, I16, I32, I64, Array, Format

from back_ends import exact, operands
from back_ends.case import Case

SAMPLES = {1: operands.singles, 2: operands.pairs, 3: operands.triples}
ARITHMETIC = {
    "fadd": np.add,
    "fsub": np.subtract,
    "fmul": np.multiply,
    "fdiv": np.divide,
}
ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "floor": np.floor,
    "ceil": np.ceil,
    "trunc": np.trunc,
    "rint": np.rint,
    "nearbyint": np.rint,
    "roundeven": np.rint,
    "round": exact.round_away,
}
EXTREMA = {
    "minimum": exact.minimum,
    "maximum": exact.maximum,
    "minimumnum": exact.minimum_number,
    "maximumnum": exact.maximum_number,
}
TRANSCENDENTAL: dict[str, Callable[[Array], Array]] = {
    "exp": np.exp,
    "exp2": np.exp2,
    "exp10": lambda x: np.longdouble(10) ** x,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
}
# In the order of the bits of LLVM's encoding: equal, greater, less, unordered.
PREDICATES = "false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une"


def call(name: str, fmt: Format, arguments: str, flags: str = "") -> str:
    typed = ", ".join(f"{fmt.ir} {each}" for each in arguments.split(", "))
    return f"call {flags}{fmt.ir} @llvm.{name}.{fmt.suffix}({typed})"


def real_case(
    name: str,
    fmt: Format,
    count: int,
    ir: str,
    reference: Callable[..., Any],
    **more: Any,
) -> Case:
    """`count` operands and one result, all of `fmt`."""
    fields = {"results": (fmt,), "samples": lambda: SAMPLES[count](fmt), **more}
    return Case(
        f"{name} {fmt.suffix}", (fmt,) * count, ir=ir, reference=reference, **fields
    )


def _intrinsic(
    name: str, fmt: Format, count: int, reference: Callable[..., Any], **more: Any
) -> Case:
    ir = f"%r = {call(name, fmt, ', '.join(['%a', '%b', '%c'][:count]))}"
    return real_case(name, fmt, count, ir, reference, **more)


def are_not_both_zero(x: Array, y: Array) -> Array:
    """`minnum` and `maxnum` may return either of two zeros."""
    result: Array = (x != 0) | (y != 0)
    return result


def _arithmetic(fmt: Format) -> Iterator[Case]:
    binary = {name: exact.in_format(fmt, each) for name, each in ARITHMETIC.items()}
    binary["frem"] = np.fmod
    for name, reference in binary.items():
        yield real_case(name, fmt, 2, f"%r = {name} {fmt.ir} %a, %b", reference)
    yield _intrinsic("sqrt", fmt, 1, exact.in_format(fmt, np.sqrt))
    yield _intrinsic("fma", fmt, 3, exact.fma)
    yield _intrinsic(
        *("fmuladd", fmt, 3, exact.fma),
        other_reference=lambda a, b, c: binary["fadd"](binary["fmul"](a, b), c),
        domain=lambda a, b, _: is_normal_or_zero(fmt, a * b),
    )
    for name, function in ROUNDINGS.items():
        yield _intrinsic(name, fmt, 1, function)
    for name, extremum in EXTREMA.items():
        yield _intrinsic(name, fmt, 2, extremum)
    for name, ufunc in (("minnum", np.fmin), ("maxnum", np.fmax)):
        quiet = functools.partial(operands.quiet_pairs, fmt)
        yield _intrinsic(name, fmt, 2, ufunc, samples=quiet, domain=are_not_both_zero)


def is_normal_or_zero(fmt: Format, x: Array) -> Array:
    """For an intermediate result, which a function that flushes may or may not keep."""
    result: Array = (x == 0) | ~(abs(x) < np.longdouble(2) ** (1 - fmt.max_exponent))
    return result


def _signs(fmt: Format) -> Iterator[Case]:
    sign = fmt.storage.type(1 << fmt.bits - 1)
    negate, magnitude = f"fneg {fmt.ir}", call("fabs", fmt, "%a")
    yield real_case(
        "fneg", fmt, 1, f"%r = {negate} %a", lambda x: x ^ sign, is_bitwise=True
    )
    yield _intrinsic("fabs", fmt, 1, lambda x: x & ~sign, is_bitwise=True)
    yield _intrinsic(
        "copysign", fmt, 2, lambda x, y: x & ~sign | y & sign, is_bitwise=True
    )
    ir = f"%m = {magnitude}; %r = {negate} %m"
    yield real_case("fneg fabs", fmt, 1, ir, lambda x: x | sign, is_bitwise=True)
    bits = f"i{fmt.bits}"
    ir = (
        f"%i = bitcast {fmt.ir} %a to {bits}; %j = xor {bits} %i, [{bits} {sign}]; "
        f"%r = bitcast {bits} %j to {fmt.ir}"
    )
    yield real_case("xor sign", fmt, 1, ir, lambda x: x ^ sign, is_bitwise=True)


def _flags(tests: list[str]) -> str:
    """Code that gathers these conditions in the bits of an `i16`."""
    lines = ["%f0 = add i16 [i16 0], [i16 0]"]
    for n, test in enumerate(tests):
        lines.append(f"%t{n} = {test}")
        lines.append(f"%b{n} = select i1 %t{n}, i16 [i16 {1 << n}], i16 [i16 0]")
        lines.append(
            f"{f'%f{n + 1}' if n + 1 < len(tests) else '%r'} = or i16 %f{n}, %b{n}"
        )
    return "; ".join(lines)


def _classes(fmt: Format, bits: Array) -> Array:
    """The bit that `llvm.is.fpclass` has for each number."""
    x = fmt.decode(bits)
    is_subnormal = ~is_normal_or_zero(fmt, x)
    rank = np.select([x == 0, is_subnormal, np.isinf(x)], [0, 1, 3], 2)
    is_quiet = (bits >> fmt.precision - 2 & 1).astype(int)
    return 1 << np.select([np.isnan(x), np.signbit(x)], [is_quiet, 5 - rank], 6 + rank)


def _tests(fmt: Format) -> Iterator[Case]:
    def compare(x: Array, y: Array) -> Any:
        relation = np.select([x == y, x > y, x < y], [1, 2, 4], 8)
        return sum((relation & n != 0) << n for n in range(15))

    ir = _flags([f"fcmp {how} {fmt.ir} %a, %b" for how in PREDICATES.split()])
    yield real_case("fcmp", fmt, 2, ir, compare, results=(I16,))
    is_class = f"call i1 @llvm.is.fpclass.{fmt.suffix}({fmt.ir} %a, [[i32 {{}}]])"
    ir = _flags([is_class.format(1 << n) for n in range(10)])
    classes = functools.partial(_classes, fmt)
    yield real_case("is.fpclass", fmt, 1, ir, classes, results=(I16,), is_bitwise=True)
    yield _intrinsic("canonicalize", fmt, 1, np.positive)
    ir = f"%c = {call('canonicalize', fmt, '%a')}; %i = bitcast {fmt.ir} %c to i{fmt.bits}; "
    ir += f"%j = lshr i{fmt.bits} %i, [i{fmt.bits} {fmt.precision - 2}]; "
    ir += f"%q = trunc i{fmt.bits} %j to i1; %r = zext i1 %q to i16"
    yield real_case("quieted", fmt, 1, ir, np.isnan, results=(I16,), domain=np.isnan)


def _representation(fmt: Format) -> Iterator[Case]:
    def scale(x: Array, power: Array) -> Array:
        result: Array = np.ldexp(x, np.clip(exact.signed(power), -5000, 5000))
        return result

    ir = f"%r = call {fmt.ir} @llvm.ldexp.{fmt.suffix}.i32({fmt.ir} %a, i32 %b)"
    samples = functools.partial(operands.scalings, fmt)
    yield Case(f"ldexp {fmt.suffix}", (fmt, I32), (fmt,), ir, samples, scale)
    both = f"{{ {fmt.ir}, i32 }}"
    ir = f"%p = call {both} @llvm.frexp.{fmt.suffix}.i32({fmt.ir} %a); "
    ir += f"%r = extractvalue {both} %p, 0"
    yield real_case("frexp fraction", fmt, 1, ir, lambda x: np.frexp(x)[0])
    ir += f"; %s = extractvalue {both} %p, 1"
    yield real_case(
        "frexp", fmt, 1, ir, np.frexp, results=(fmt, I32), domain=np.isfinite
    )


def _to_integer(name: str, fmt: Format, bits: int) -> Case:
    function = ROUNDINGS[name.lstrip("l")]
    least, greatest = exact.integer_limits(bits, is_signed=True)
    return real_case(
        *(f"{name} i{bits}", fmt, 1),
        f"%r = call i{bits} @llvm.{name}.i{bits}.{fmt.suffix}({fmt.ir} %a)",
        lambda x: exact.integer_bits(function(x)),
        results=(I32 if bits == 32 else I64,),
        domain=lambda x: (least <= function(x)) & (function(x) <= greatest),
        # Older versions of LLVM have `lround` only on scalars.
        vector_lanes=2 if name.endswith("rint") else None,
    )


def _approximation(name: str, fmt: Format, function: Callable[[Array], Array]) -> Case:
    """Under `afn` only the function itself is checked: six bits, where it is tame."""
    return real_case(
        *(f"{name} afn", fmt, 1, f"%r = {call(name, fmt, '%a', 'afn ')}", function),
        domain=lambda x: (x > 0.125) & (x < 0.75),
        bound=2.0 ** (fmt.precision - 6),
    )


def cases(fmt: Format) -> Iterator[Case]:
    for family in (_arithmetic, _signs, _tests, _representation):
        yield from family(fmt)
    for name, bits in (("lrint", 32), ("llrint", 64), ("lround", 32), ("llround", 64)):
        yield _to_integer(name, fmt, bits)
    if fmt is DOUBLE:
        return
    for name, function in TRANSCENDENTAL.items():
        yield _intrinsic(name, fmt, 1, function, bound=0.52 if fmt.bits == 16 else 3)
    others: dict[str, Callable[[Array], Array]] = {
        "sin": np.sin,
        "cos": np.cos,
        "tanh": np.tanh,
        "sqrt": np.sqrt,
    }
    for name, function in {**TRANSCENDENTAL, **others}.items():
        yield _approximation(name, fmt, function)
