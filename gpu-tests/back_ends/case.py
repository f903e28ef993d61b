"""One operation with its operands and reference, and the verdict on its results."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from harness.kernels import Operation
from harness.types import BFLOAT, FLOAT, HALF, Array, Format, Type

# `[float 1.0]` is a constant, and `[[i1 0]]` an operand that is never a vector.
TOKEN = re.compile(
    r"\[\[(?P<scalar>[^]]*)]]|\[(?P<type>\w+) (?P<constant>[^]]*)]"
    r"|(?<=\.)(?P<suffix>(b?f|i)\d+)\b|(?<![%\w.])(half|bfloat|float|double|i\d+)\b"
)
CALL = re.compile(r"call (?:afn )?(.*@llvm\.[\w.]+)\((.*)\)")
PARAMETER_TYPE = re.compile(r"(?:^|, )(<\d+ x \w+>|\w+) (?:<[^>]*>|[^,]*)")
FLUSHABLE = (FLOAT, BFLOAT)


def _with_lanes(ir: str, lanes: int) -> str:
    def spell(token: re.Match[str]) -> str:
        if token["scalar"] or lanes == 1:
            return token["scalar"] or token["constant"] or token[0]
        if token["constant"]:
            return f"<{', '.join([token[0][1:-1]] * lanes)}>"
        return f"v{lanes}{token[0]}" if token["suffix"] else f"<{lanes} x {token[0]}>"

    return TOKEN.sub(spell, ir)


def _is_subnormal(fmt: Format, reals: Array) -> Array:
    tiny: Array = (reals != 0) & (abs(reals) < 2.0 ** (1 - fmt.max_exponent))
    return tiny


@dataclass(frozen=True, eq=False)
class Case:
    """`ir` is scalar code from %a, %b and %c to %r and %s, with `;` between its lines.

    `reference` and `domain` get a real operand as a long double, and an integer as its
    bits. A real result may be exact or rounded, or else such that rounding it is right.
    """

    name: str
    operands: tuple[Type, ...]
    results: tuple[Type, ...]
    ir: str
    samples: Callable[[], Sequence[Array]]
    reference: Callable[..., Any]
    domain: Callable[..., Array] | None = None
    """Where the result is defined."""
    bound: float = 0
    """In ULP. Without one, a result must be correctly rounded."""
    other_reference: Callable[..., Array] | None = None
    """A second result that LLVM allows."""
    is_bitwise: bool = False
    """Whether real numbers are taken as their bits too, so that NaNs differ."""
    vector_lanes: int | None = 2

    @property
    def may_flush(self) -> bool:
        """Rightly or not, in a function that flushes `float`."""
        return any(ty in (HALF, *FLUSHABLE) for ty in self.operands + self.results)

    def operation(self, lanes: int = 1) -> Operation:
        def shaped(types: tuple[Type, ...]) -> tuple[Type, ...]:
            return tuple(ty.vector(lanes) if lanes > 1 else ty for ty in types)

        ir = _with_lanes(self.ir, lanes).replace("; ", "\n")
        declarations = tuple(
            f"declare {callee}({', '.join(PARAMETER_TYPE.findall(arguments))})"
            for callee, arguments in CALL.findall(ir)
        )
        name = re.sub(r"\W", "_", self.name + (f" x{lanes}" if lanes > 1 else ""))
        operands, results = shaped(self.operands), shaped(self.results)
        return Operation(name, operands, results, ir, declarations=declarations)

    def is_real(self, ty: Type) -> bool:
        return isinstance(ty, Format) and not self.is_bitwise


class Trial:
    """A case's operands and expected results. `limit` thins the operands out."""

    def __init__(self, case: Case, *, flushes: bool, limit: int | None = None) -> None:
        self.case, self.flushes = case, flushes
        patterns = case.samples()
        with np.errstate(all="ignore"):
            values = [
                ty.decode(bits) if isinstance(ty, Format) and case.is_real(ty) else bits
                for ty, bits in zip(case.operands, patterns, strict=True)
            ]
            rows = self._rows(values, limit)
            self.operands = [column[rows] for column in patterns]
            values = [column[rows] for column in values]
            exact = case.reference(*values)
            self.exact = exact if isinstance(exact, tuple) else (exact,)
            self.other = case.other_reference and case.other_reference(*values)

    def _rows(self, values: list[Array], limit: int | None) -> Array:
        """As many as suit vectors of four. Flushing may or may not affect an operand."""
        case = self.case
        is_kept = case.domain(*values) if case.domain else np.full(len(values[0]), True)
        for ty, column in zip(case.operands, values, strict=True):
            if self.flushes and ty in FLUSHABLE and case.is_real(ty):
                is_kept = is_kept & ~_is_subnormal(FLOAT, column)
        # Shuffled, so that the lanes of a vector differ.
        rows = np.random.default_rng(0).permutation(np.flatnonzero(is_kept))[:limit]
        return np.resize(rows, -(-rows.size // 4) * 4)

    @functools.cached_property
    def expected(self) -> list[Array]:
        return [
            ty.encode(exact)
            if isinstance(ty, Format) and self.case.is_real(ty)
            else np.asarray(exact).astype(ty.storage)
            for ty, exact in zip(self.case.results, self.exact, strict=True)
        ]

    def _wrong_rows(self, index: int, got: Array) -> Array:
        ty, expected = self.case.results[index], self.expected[index]
        rows = np.flatnonzero(got != expected)
        if not (isinstance(ty, Format) and self.case.is_real(ty)):
            return rows
        got, exact = got[rows], self.exact[index][rows]
        is_wrong = ty.differ(got, expected[rows])
        if self.case.bound:
            is_wrong &= ty.errors(got, exact) > self.case.bound
        others = [] if self.other is None else [self.other[rows]]
        for other in others:
            is_wrong &= ty.differ(got, ty.encode(other))
        for each in [exact, *others] if self.flushes and ty in FLUSHABLE else []:
            # The least normal number may have been subnormal before it was rounded.
            is_tiny = abs(each) <= 2.0 ** (1 - ty.max_exponent)
            is_wrong &= ~is_tiny | (got != ty.encode(each * 0))
        wrong: Array = rows[is_wrong]
        return wrong

    def complaint(self, results: Sequence[Array]) -> str | None:
        """What is wrong with `results`, which are the bytes of each result."""
        for index, ty in enumerate(self.case.results):
            got = results[index].view(ty.storage)
            with np.errstate(all="ignore"):
                rows = self._wrong_rows(index, got)
            examples = (
                f"{' '.join(f'{column[row]:#x}' for column in self.operands)} gives "
                f"{got[row]:#x}, not {self.expected[index][row]:#x}"
                for row in rows[:3]
            )
            if rows.size:
                return f"{rows.size} of {got.size} wrong: {'; '.join(examples)}"
        return None
