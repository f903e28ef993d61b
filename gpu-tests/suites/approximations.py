"""Measures NVIDIA's approximation instructions, against nvcc's `double` functions."""

from collections.abc import Iterator

from harness import catalogue
from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import DOUBLE, FLOAT, FORMATS, I32, Format

APPROXIMATIONS = catalogue.load().approximations
REFERENCES = {
    "rcp": "1 / x",
    "rsqrt": "1 / sqrt(x)",
    "sqrt": "sqrt(x)",
    "ex2": "exp2(x)",
    "lg2": "log2(x)",
    "sin": "sin(x)",
    "cos": "cos(x)",
    "tanh": "tanh(x)",
}


def format_of(instruction: catalogue.Approximation) -> Format:
    return next(fmt for fmt in FORMATS if fmt.suffix == instruction.format)


def _execution(mnemonic: str, fmt: Format) -> Iterator[str]:
    """Sets `x` and `got` from the pattern `a`, which is the high word of a `double`."""
    word, register = f"u{fmt.bits}", {16: "h", 32: "r", 64: "l"}[fmt.bits]
    if fmt is DOUBLE:
        # The instruction ignores the low word, so its error is largest at either end.
        yield "u64 in = u64(a) << 32 | (low ? ~0u : 0), out;"
    else:
        yield f"{word} in = a, out;"
    yield f'asm("{mnemonic} %0, %1;" : "={register}"(out) : "{register}"(in));'
    widen = "" if fmt is DOUBLE else "float"
    yield f"double x = {widen}(bit_cast<{fmt.cuda}>(in));"
    yield f"double got = {widen}(bit_cast<{fmt.cuda}>(out));"


def _statements(instruction: catalogue.Approximation) -> Iterator[str]:
    fmt, mnemonic = format_of(instruction), instruction.ptx_mnemonic
    stem, top = mnemonic.split(".")[0], fmt.max_exponent
    relative, absolute = instruction.relative_error, instruction.absolute_error
    yield f"r = 0; double normal = ldexp(1.0, {1 - top}), limit = ldexp(1.0, {top + 1});"
    yield f"for (int low = 0; low < {2 if fmt is DOUBLE else 1}; low++) {{"
    yield from _execution(mnemonic, fmt)
    if stem in ("sin", "cos"):
        yield "if (fabs(x) > 2 * M_PI) continue;"
    if fmt is DOUBLE:
        yield "if (isnan(x) && isinf(bit_cast<double>(u64(a) << 32))) continue;"
    if ".ftz" in mnemonic:
        yield "if (fabs(x) < normal) x = copysign(0.0, x);"
    yield f"double exact = {REFERENCES[stem]};"
    yield "if (got == exact || (isnan(got) && isnan(exact))) continue;"
    if ".ftz" in mnemonic:
        yield f"if (got == 0 && fabs(exact) < normal * (1 + {relative!r})) continue;"
    yield "double gap = fmin(fmax(got, -limit), limit) - fmin(fmax(exact, -limit), limit);"
    yield f"double allowed = fmax({absolute!r}, {relative!r} * fmax(fabs(exact), normal));"
    yield "bool is_wrong = isnan(got) || isnan(exact) || isinf(exact);"
    yield "r = fmax(double(r), is_wrong ? INFINITY : fabs(gap) / allowed);"
    yield "}"


def judge(instruction: catalogue.Approximation) -> Operation:
    """From an operand's bits to the instruction's error, as a share of the stated one."""
    name = instruction.ptx_mnemonic.replace(".", "_")
    cuda = "\n  ".join(_statements(instruction))
    return Operation(f"judge_{name}", (I32,), (FLOAT,), ir="", cuda=cuda)


JUDGES = program_of("approximations", Route.NVCC, map(judge, APPROXIMATIONS))
PROGRAMS = [JUDGES]
