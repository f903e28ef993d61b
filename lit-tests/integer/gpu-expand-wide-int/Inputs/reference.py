"""What each wide operation gives, in Python's exact arithmetic, and values to try.

All values are bit patterns. A reference gives None where LLVM defines no result.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random


def signed(bits: int, width: int) -> int:
    return bits - (bits >> (width - 1) << width)


def value(bits: int, width: int, sign: str) -> int:
    return signed(bits, width) if sign == "s" else bits


def limits(width: int, sign: str) -> tuple[int, int]:
    least = -(1 << (width - 1)) if sign == "s" else 0
    return least, least + (1 << width) - 1


def fit(number: int, width: int, sign: str, saturates: bool) -> int | None:
    least, greatest = limits(width, sign)
    clamped = min(max(number, least), greatest)
    return clamped % (1 << width) if saturates or clamped == number else None


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    width: int
    fraction: int

    @property
    def infinity(self) -> int:
        return (1 << (self.width - 1)) - (1 << self.fraction)

    def magnitude(self, bits: int) -> Fraction:
        """Infinity counts as the power of two after the largest number."""
        field, rest = divmod(bits % (1 << (self.width - 1)), 1 << self.fraction)
        bias = self.infinity >> (self.fraction + 1)
        significand = rest + (bool(field) << self.fraction)
        return significand * Fraction(2) ** (max(field, 1) - bias - self.fraction)

    def nearest(self, number: int) -> int:
        """By bisection over the bit patterns, which has nothing in common with the pass."""
        low, high = 0, self.infinity
        while high - low > 1:
            middle = (low + high) // 2
            is_below = self.magnitude(middle) <= abs(number)
            low, high = (middle, high) if is_below else (low, middle)
        best = min(
            low, high, key=lambda b: (abs(self.magnitude(b) - abs(number)), b % 2)
        )
        return best | (number < 0) << (self.width - 1)

    def to_integer(
        self,
        bits: int,
        width: int,
        sign: str,
        saturates: bool,
        rounding: Callable[[Fraction], int] = math.trunc,
    ) -> int | None:
        is_negative, absolute = divmod(bits, 1 << (self.width - 1))
        if absolute > self.infinity:
            return 0 if saturates else None
        size = (
            2 << width if absolute == self.infinity else rounding(self.magnitude(bits))
        )
        return fit(-size if is_negative else size, width, sign, saturates)

    def samples(self, width: int, random: Random) -> list[int]:
        powers = [0, 1, self.fraction, 63, 64, width - 2, width - 1, width]
        edges = [0, self.infinity, *(self.nearest(1 << power) for power in powers)]
        found = [
            edge + step for edge in edges for step in (-1, 0, 1) if edge + step >= 0
        ]
        one = self.nearest(1)
        found += [one - (1 << self.fraction), one + (1 << (self.fraction - 1))]
        found += [random.randint(one, self.nearest(1 << width)) for _ in range(40)]
        found += [random.getrandbits(self.width - 1) for _ in range(10)]
        return found + [bits | 1 << (self.width - 1) for bits in found]

    def ties(self, width: int, random: Random) -> list[int]:
        """Integers at and beside the midpoints of neighbouring numbers."""
        below = [self.infinity - 1]
        below += [self.nearest(integer(width - 1, random)) for _ in range(12)]
        middles = [int(self.magnitude(b) + self.magnitude(b + 1)) // 2 for b in below]
        near = [middle + step for middle in middles for step in (-1, 0, 1)]
        return [each * sign % (1 << width) for each in near for sign in (1, -1)]


FORMATS = [
    Format("half", "f16", 16, 10),
    Format("bfloat", "bf16", 16, 7),
    Format("float", "f32", 32, 23),
    Format("double", "f64", 64, 52),
]


def integer(width: int, random: Random) -> int:
    """Of any length, and often with long runs of equal bits."""
    length = random.randint(1, width)
    if random.random() < 0.6:
        return random.getrandbits(length)
    terms = (random.choice((1, -1)) << random.randrange(length) for _ in range(3))
    return sum(terms) % (1 << length)


def edges(width: int) -> list[int]:
    powers = [0, *(1 << power for power in (1, 32, 48, 64, width // 2, width - 1))]
    near = {(power + step) % (1 << width) for power in powers for step in (-1, 0, 1)}
    return sorted(near)


def pairs(width: int, random: Random, count: int) -> list[tuple[int, ...]]:
    """With exact multiples and their neighbours, where an estimate must be corrected."""
    found: list[tuple[int, ...]] = [(a, b) for a in edges(width) for b in edges(width)]
    for _ in range(count):
        a, b = integer(width, random), integer(width, random) or 1
        for first in (a, a - a % b, a - a % b - 1, (1 << width) // b // 2):
            signs = random.choices((1, -1), (3, 1), k=2)
            found.append((first * signs[0] % (1 << width), b * signs[1] % (1 << width)))
    return found


def divide(name: str, width: int, a: int, b: int) -> int | None:
    n, d = value(a, width, name[0]), value(b, width, name[0])
    quotient = math.trunc(Fraction(n, d)) if d else None
    if quotient is None or fit(quotient, width, name[0], False) is None:
        return None
    return (quotient if name.endswith("div") else n - quotient * d) % (1 << width)


def funnel(name: str, width: int, high: int, low: int, amount: int) -> int:
    digits = f"{high:0{width}b}{low:0{width}b}"
    start = amount % width if name == "fshl" else width - amount % width
    return int(digits[start : start + width], 2)


def fixed(name: str, width: int, scale: int, a: int, b: int) -> int | None:
    x, y = (Fraction(value(each, width, name[0]), 1 << scale) for each in (a, b))
    if "div" in name and not y:
        return None
    exact = x / y if "div" in name else x * y
    return fit(math.floor(exact * (1 << scale)), width, name[0], name.endswith("sat"))
