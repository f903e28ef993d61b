"""The types of generated programs, and the operations on them."""

from dataclasses import dataclass

# Bits of precision, and the smallest and largest exponent.
FLOATS = {
    "half": (11, -14, 15),
    "bfloat": (8, -126, 127),
    "float": (24, -126, 127),
    "double": (53, -1022, 1023),
}
SUFFIXES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
INTEGERS = ["i8", "i32", "i64", "i65", "i100", "i128", "i256"]


@dataclass(frozen=True)
class Shape:
    """A scalar, or with `lanes` a vector."""

    element: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def is_float(self) -> bool:
        return self.element in FLOATS

    @property
    def bits(self) -> int:
        return int(SUFFIXES.get(self.element, self.element).lstrip("bfi"))

    @property
    def suffix(self) -> str:
        scalar = SUFFIXES.get(self.element, self.element)
        return f"v{self.lanes}{scalar}" if self.lanes else scalar

    def of(self, element: str) -> "Shape":
        return Shape(element, self.lanes)

    def splat(self, constant: object) -> str:
        lanes = ", ".join([f"{self.element} {constant}"] * self.lanes)
        return f"<{lanes}>" if self.lanes else str(constant)


# These have one right result, so they may feed anything. The number is of operands.
EXACT = {
    **dict.fromkeys(
        ["sqrt", "fabs", "floor", "ceil", "trunc", "rint", "round", "roundeven"], 1
    ),
    **dict.fromkeys(["minimum", "maximum"], 2),
}

# These may differ from the CPU's, by the documented error plus 2 ULP for the C library's own.
# Each has its operands, that sum for float, and the first LLVM with the intrinsic.
ROUNDED = {
    **dict.fromkeys(["sin", "cos", "exp", "exp2", "exp10", "log10"], (1, 4, 18)),
    **dict.fromkeys(["log", "log2"], (1, 3, 18)),
    **dict.fromkeys(["asin", "acos", "atan", "cosh", "tanh"], (1, 4, 19)),
    "sinh": (1, 5, 19),
    "tan": (1, 6, 19),
    "pow": (2, 6, 18),
    "atan2": (2, 5, 20),
}
# The same for powers from -9 to 9, where both sides may round after every step.
POWI = (1, 18, 18)

# These also appear under `afn`.
APPROXIMATED = ["sin", "cos", "tan", "exp", "exp2", "exp10", "tanh"]
