"""The value types of kernels, as LLVM IR, CUDA and NumPy see them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Type:
    """`suffix` is the type's spelling in the name of an overloaded intrinsic."""

    ir: str
    suffix: str
    cuda: str
    bits: int

    @property
    def storage(self) -> np.dtype[Any]:
        """Values cross to and from the device as bit patterns of this type."""
        if self.bits in (8, 16, 32, 64):
            return np.dtype(f"u{self.bits // 8}")
        return np.dtype(f"V{self.bits // 8}")

    def vector(self, lanes: int) -> "Type":
        return Type(
            f"<{lanes} x {self.ir}>",
            f"v{lanes}{self.suffix}",
            f"{self.cuda}{lanes}",
            self.bits * lanes,
        )


@dataclass(frozen=True)
class Format(Type):
    """A binary floating-point format. Real numbers are NumPy's long doubles."""

    precision: int
    max_exponent: int

    def decode(self, patterns: Array) -> Array:
        with np.errstate(invalid="ignore"):
            if self.ir == "bfloat":
                return FLOAT.decode(patterns.astype(np.uint32) << 16)
            return patterns.view(f"f{self.bits // 8}").astype(np.longdouble)

    def encode(self, reals: ArrayLike) -> Array:
        """The bit patterns of `reals`, rounded once, to nearest even."""
        exact = np.asarray(reals, np.longdouble)
        with np.errstate(all="ignore"):
            spacing = self.ulp(exact)
            rounded = np.rint(exact / spacing) * spacing
            if self.ir == "bfloat":
                wide: Array = rounded.astype(np.float32).view(np.uint32)
                return np.array(wide >> 16, np.uint16)
            patterns: Array = rounded.astype(f"f{self.bits // 8}").view(self.storage)
            return patterns

    def ulp(self, reals: Array) -> Array:
        exponent = np.where(reals == 0, -self.max_exponent, np.frexp(reals)[1] - 1)
        exponent = np.clip(exponent, 1 - self.max_exponent, self.max_exponent)
        spacing: Array = np.ldexp(np.longdouble(1), exponent + 1 - self.precision)
        return spacing

    def errors(self, patterns: Array, exact: Array) -> Array:
        """Errors in ULP. A wrong sign, of zero too, or a wrong NaN is infinite.

        Infinity counts as the power of two that follows the largest number.
        """
        got = self.decode(patterns)
        limit = np.ldexp(np.longdouble(1), self.max_exponent + 1)
        with np.errstate(all="ignore"):
            gap = np.abs(np.clip(got, -limit, limit) - np.clip(exact, -limit, limit))
            errors: Array = gap / self.ulp(np.clip(exact, -limit, limit))
        wrong = np.isnan(errors) | (np.signbit(got) != np.signbit(exact))
        wrong |= np.isinf(exact) & ~np.isinf(got)
        errors[wrong] = np.inf
        errors[np.isnan(got) & np.isnan(exact)] = 0
        return errors

    def differ(self, left: Array, right: Array) -> Array:
        """Where two arrays of bit patterns differ, all NaNs being alike."""
        both_nan = np.isnan(self.decode(left)) & np.isnan(self.decode(right))
        different: Array = (left != right) & ~both_nan
        return different


HALF = Format("half", "f16", "half", 16, 11, 15)
BFLOAT = Format("bfloat", "bf16", "nv_bfloat16", 16, 8, 127)
FLOAT = Format("float", "f32", "float", 32, 24, 127)
DOUBLE = Format("double", "f64", "double", 64, 53, 1023)
FORMATS = (HALF, BFLOAT, FLOAT, DOUBLE)

I16 = Type("i16", "i16", "short", 16)
I32 = Type("i32", "i32", "int", 32)
I64 = Type("i64", "i64", "long long", 64)
I128 = Type("i128", "i128", "__int128", 128)
