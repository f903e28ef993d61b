"""C's real and complex functions, called by name."""

from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import DOUBLE, FLOAT, HALF, I32, I64, Format, Type

SUFFIXES = {HALF: "f16", FLOAT: "f", DOUBLE: ""}
# The result and then the parameters: x is real, i an int, l a long, and a capital a
# pointer to that.
PROTOTYPES = {
    "xx": "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 exp10 "
    "expm1 log log2 log10 log1p logb sqrt cbrt erf erfc tgamma lgamma j0 j1 y0 y1 "
    "fabs floor ceil trunc round rint nearbyint",
    "xxx": "pow atan2 hypot fmod remainder fdim nextafter copysign",
    "xxi": "ldexp scalbn",
    "xxl": "scalbln",
    "xix": "jn yn",
    "ix": "ilogb",
    "lx": "lround llrint",
    "xxI": "frexp lgamma_r",
    "xxX": "modf",
    "xxxI": "remquo",
}
PROTOTYPE_OF = {
    name: key for key, names in PROTOTYPES.items() for name in names.split()
}
CIRCULAR = [
    f"c{a}{f}{h}" for a in ("", "a") for f in ("sin", "cos", "tan") for h in ("", "h")
]
COMPLEX_UNARY = ["cexp", "clog", "csqrt", *CIRCULAR]
COMPLEX_BINARY = ["mul", "div", "cpow"]


def c_name(name: str, suffix: str) -> str:
    return f"{name[:-2]}{suffix}_r" if name.endswith("_r") else name + suffix


def _type_of(letter: str, fmt: Format) -> Type:
    return {"x": fmt, "i": I32, "l": I64}[letter.lower()]


def _real(name: str, fmt: Format, attribute: str) -> Operation:
    result, parameters = PROTOTYPE_OF[name][0], PROTOTYPE_OF[name][1:]
    operands = tuple(_type_of(letter, fmt) for letter in parameters if letter.islower())
    stored = tuple(_type_of(letter, fmt) for letter in parameters if letter.isupper())
    callee = f"{_type_of(result, fmt).ir} @{c_name(name, SUFFIXES[fmt])}"
    types = [ty.ir for ty in operands] + ["ptr"] * len(stored)
    names = [*"ab"[: len(operands)], "stored"]
    arguments = ", ".join(f"{ty} %{v}" for ty, v in zip(types, names, strict=False))
    ir = f"  %r = call {callee}({arguments}) {attribute}"
    for ty in stored:
        ir = f"  %stored = alloca {ty.ir}\n{ir}\n  %s = load {ty.ir}, ptr %stored"
    return Operation(
        f"{name}_{fmt.suffix}",
        operands,
        (_type_of(result, fmt), *stored),
        ir,
        declarations=(f"declare {callee}({', '.join(types)})",),
    )


def _complex(name: str, fmt: Format) -> Operation:
    letter = "s" if fmt is FLOAT else "d"
    symbol = name + SUFFIXES[fmt] if name[0] == "c" else f"__{name}{letter}c3"
    pair, count = fmt.vector(2), 1 + (name in COMPLEX_BINARY)
    callee = f"{pair.ir} @{symbol}"
    arguments = ", ".join(f"{pair.ir} %{v}" for v in "ab"[:count])
    return Operation(
        f"{name}_{fmt.suffix}",
        (pair,) * count,
        (pair,),
        f"  %r = call {callee}({arguments})",
        declarations=(f"declare {callee}({', '.join([pair.ir] * count)})",),
    )


REAL = {(name, fmt): _real(name, fmt, "") for name in PROTOTYPE_OF for fmt in SUFFIXES}
NO_BUILTIN = {name: _real(name, FLOAT, "nobuiltin") for name in PROTOTYPE_OF}
COMPLEX = {
    (name, fmt): _complex(name, fmt)
    for name in COMPLEX_UNARY + COMPLEX_BINARY
    for fmt in (FLOAT, DOUBLE)
}
REAL_PROGRAM = program_of("libm", Route.LEGALIZE, REAL.values())
NO_BUILTIN_PROGRAM = program_of("libm-weak", Route.PLUGIN, NO_BUILTIN.values())
COMPLEX_PROGRAM = program_of("complex", Route.PLUGIN, COMPLEX.values())
PROGRAMS = {REAL_PROGRAM, NO_BUILTIN_PROGRAM, COMPLEX_PROGRAM}
