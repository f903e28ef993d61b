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
