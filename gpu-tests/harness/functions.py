"""The catalogue's functions of one or two real operands, and how to judge their results."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from harness import catalogue, ocml, reference
from harness.target import TARGET
from harness.types import FLOAT, FORMATS, Array, Format

ROWS = catalogue.load().functions
# Where NVIDIA's bounds are absolute too: between these operands, and from 8 on.
NEGATIVE_ZEROS_OF_LGAMMA = {"f32": (-10.001, -2.264), "f64": (-23.0001, -2.2637)}
BESSEL_AMPLITUDE = 0.25


def library_bound(row: catalogue.Function, fmt: Format) -> float:
    """What the vendor's stated error allows, in ULP from the exact value.

    NVIDIA counts from the rounded result. A 16-bit result is rounded from a `float`.
    """
    if row.is_exact:
        return 0.5
    if fmt.bits > 16 and TARGET.is_amd:
        return ocml.bound(row.name)
    if fmt.bits > 16:
        return row.nvidia_bounds[fmt.suffix] + 0.5
    return 0.5 + library_bound(row, FLOAT) * 2.0 ** (fmt.precision - FLOAT.precision)


def bound_of(row: catalogue.Function, fmt: Format) -> float:
    """In ULP from the exact value. 0.5 is correct rounding."""
    tuned = None if TARGET.is_amd else row.tuned_bound(fmt.suffix)
    return tuned or library_bound(row, fmt)


@dataclass(frozen=True)
class Function:
    row: catalogue.Function

    @property
    def name(self) -> str:
        """LLVM's, if it has the function, and else C's."""
        return self.row.llvm_name or self.row.name

    @property
    def ranges(self) -> tuple[catalogue.Range, ...]:
        return self.row.ranges

    @property
    def formats(self) -> list[Format]:
        return [fmt for fmt in FORMATS if fmt.suffix in self.row.formats]

    def is_built_in(self, fmt: Format) -> bool:
        """Whether NVIDIA GPUs get a tuned routine."""
        return self.row.tuned_bound(fmt.suffix) is not None

    def bound(self, fmt: Format) -> float:
        return bound_of(self.row, fmt)

    def portable_bound(self, fmt: Format) -> float:
        own = self.row.bound(catalogue.Tier.PORTABLE, fmt.suffix)
        if own or self.row.is_exact:
            return own or 0.5
        return 0.5 + self.portable_bound(FLOAT) * 2.0 ** (
            fmt.precision - FLOAT.precision
        )

    def exact(self, fmt: Format, *operands: Array) -> Array:
        return reference.exact(self.row, [fmt.decode(x) for x in operands])[0]

    def errors(self, fmt: Format, results: Array, *operands: Array) -> Array:
        """In ULP, or in ULP of `least_scale` where only an absolute error is bounded."""
        exact = self.exact(fmt, *operands)
        errors = fmt.errors(results, exact)
        if fmt.bits == 16 or not self.row.is_absolute_near_zeros:
            return errors
        scale = self._least_scale(fmt, fmt.decode(operands[0]))
        with np.errstate(all="ignore"):
            absolute = np.abs(fmt.decode(results) - exact) / fmt.ulp(scale)
            return np.where(np.abs(exact) < scale, np.fmin(absolute, errors), errors)

    def _least_scale(self, fmt: Format, x: Array) -> Array:
        if self.name == "lgamma":
            first, last = NEGATIVE_ZEROS_OF_LGAMMA[fmt.suffix]
            return np.where((first < x) & (x < last), -x, 0)
        # Nearer to a zero, a `long double` reference is itself too coarse for a `double`.
        return np.where(np.abs(x) < 8, 0 if fmt is FLOAT else 2.0**-7, BESSEL_AMPLITUDE)

    def worst_error(
        self, fmt: Format, results: Array, operands: Sequence[Array]
    ) -> float:
        """In ULP, over every lane of `results`."""
        return float(self.errors(fmt, results.view(fmt.storage), *operands).max())


REAL = [Function(row) for row in ROWS.values() if row.is_real and len(row.ranges) <= 2]
# These have an intrinsic or an instruction, and so every format, vectors and flags.
FUNCTIONS = {function.name: function for function in REAL if function.row.llvm_name}
TRANSCENDENTAL = [f for f in FUNCTIONS.values() if not f.row.is_exact]
# These have only C names. Those that no library has are left to `test_c_library.py`.
C_FUNCTIONS = [f for f in REAL if not f.row.llvm_name and f.row.in_libdevice]
# Each function and format with a tuned routine.
BUILT_IN = [(f, fmt) for f in REAL for fmt in f.formats if f.is_built_in(fmt)]
