"""The catalogue's functions that generated programs call, by LLVM's names."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))

import catalogue
from spellings import has_intrinsic

__all__ = ["catalogue", "has_intrinsic"]

_REAL = {
    row.llvm_name: row
    for row in catalogue.load().functions.values()
    if row.intrinsic and row.llvm_name and row.is_real and len(row.operands) <= 2
}
# Targets may differ in these: in the sign of a zero or a NaN, or in keeping a subnormal.
_OPEN = ("minnum", "maxnum", "copysign", "canonicalize")

# These have one right result, so they may feed anything.
EXACT = {name: row for name, row in _REAL.items() if row.is_exact and name not in _OPEN}
ROUNDED = {name: row for name, row in _REAL.items() if not row.is_exact}
# These also appear under `afn`, where operands lie between -1 and 1.
APPROXIMATED = [
    name
    for name, row in ROUNDED.items()
    if row.has_approximation
    and all(low <= -1 and high >= 1 for low, high in row.ranges)
]

HOST_ULPS = 2
# For powers from -9 to 9, where both sides may round after every step.
POWI_ULPS = 18


def allowed_ulps(name: str, fmt: str) -> float:
    """How far a GPU's result may lie from the CPU's: its error plus the C library's own."""
    if fmt not in ("f32", "f64"):
        return 1
    if name == "powi":
        return POWI_ULPS
    row = ROUNDED[name]
    return max(row.nvidia_bounds[fmt], row.tuned_bound(fmt) or 0) + HOST_ULPS
