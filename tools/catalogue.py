"""The catalogue of the `routines` crate, as `gpupasses-export catalogue` prints it.

A format is named by its suffix in LLVM: `f16`, `bf16`, `f32` or `f64`. A bound that
the catalogue does not give is infinite.
"""

import enum
import functools
import json
import math
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Range = tuple[float, float]

ROOT = Path(__file__).resolve().parent.parent
# A machine with a GPU may have no Rust, so the tests' build steps leave copies here.
SAVED = {
    "catalogue": ROOT / "gpu-tests/build/catalogue.json",
    "portable": ROOT / "gpu-tests/build/portable.c",
}
FORMATS = ("f16", "bf16", "f32", "f64")


class Part(enum.Enum):
    """An operand or a result."""

    REAL = "Real"
    """Of the function's format."""
    INT = "Int"
    LONG = "Long"
    LONG_DOUBLE = "LongDouble"
    TEXT = "Text"


def _usual_name(c_names: dict[str, str], fmt: str) -> str:
    """`sinf`, and not `sinf32`."""
    return min((name for name in c_names if c_names[name] == fmt), key=len)


class Tier(enum.Enum):
    TUNED = "Tuned"
    """Built on NVIDIA's approximations."""
    PORTABLE = "Portable"
    """Built from IEEE operations alone."""
    GENERIC = "Generic"
    """For any GPU whose back end lacks the function."""


@dataclass(frozen=True)
class Routine:
    tier: Tier
    formats: tuple[str, ...]
    on_vectors: bool
    needs_afn: bool
    needs_instruction: str | None
    error_bound: float
    """In ULP from the exact value, so 0.5 is correct rounding."""


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    """That of the `double` function in C and in the vendors' libraries."""
    c_names: dict[str, str]
    """The format of each C function. It is empty for a function that only LLVM has."""
    intrinsic: str | None
    """Such as `llvm.sin`."""
    instruction: str | None
    operands: tuple[Part, ...]
    results: tuple[Part, ...]
    stores_all: bool
    """Whether C stores the first result through a pointer, as it does the others."""
    in_libdevice: bool
    in_ocml: bool
    has_fast_form: bool
    """Whether libdevice has a `__nv_fast_` form for `float`."""
    nvidia_bounds: dict[str, float]
    """For `f32` and `f64`, in ULP from the correctly rounded result."""
    is_absolute_near_zeros: bool
    """Whether those fail near some zeros, where the error is only absolutely small."""
    ranges: tuple[Range, ...]
    """Where each operand ordinarily lies."""
    routines: tuple[Routine, ...]
    """The preferred ones first."""

    @property
    def llvm_name(self) -> str | None:
        """The instruction, or the intrinsic without `llvm.`."""
        return self.instruction or (self.intrinsic or "").removeprefix("llvm.") or None

    @property
    def is_real(self) -> bool:
        """Whether it has one result, and that and every operand are of its format."""
        return self.results == (Part.REAL,) and set(self.operands) == {Part.REAL}

    @property
    def is_exact(self) -> bool:
        """Whether every implementation must round it correctly."""
        return not any(self.nvidia_bounds.values())

    @property
    def formats(self) -> tuple[str, ...]:
        """Those in which a module can call it. C has no name for `bf16`."""
        return tuple(f for f in FORMATS if self.llvm_name or f in self.c_names.values())

    @property
    def has_approximation(self) -> bool:
        """Whether `afn` selects other code in some format."""
        return self.has_fast_form or any(routine.needs_afn for routine in self.routines)

    def c_name(self, fmt: str) -> str:
        return _usual_name(self.c_names, fmt)

    @property
    def long_double_name(self) -> str:
        """Of the reference: in the host's C library, or else in `references.h`."""
        stem = self.name.removesuffix("_r")
        return f"{stem}l{self.name[len(stem) :]}"

    def bound(self, tier: Tier, fmt: str) -> float | None:
        """The error of that tier's routine for a call without `afn`, if it has one."""
        accurate = (r for r in self.routines if r.tier is tier and not r.needs_afn)
        return max((r.error_bound for r in accurate if fmt in r.formats), default=None)

    def tuned_bound(self, fmt: str) -> float | None:
        return self.bound(Tier.TUNED, fmt)


@dataclass(frozen=True, eq=False)
class ComplexFunction:
    name: str
    c_names: dict[str, str]
    family: str
    """`Operator`, `Elementary` or `Transcendental`."""
    operand_count: int
    returns_real: bool

    def c_name(self, fmt: str) -> str:
        return _usual_name(self.c_names, fmt)

    @property
    def long_double_name(self) -> str:
        return f"{self.name}l"


@dataclass(frozen=True)
class Approximation:
    """An instruction on one format. It errs by at most the larger of the two errors."""

    name: str
    format: str
    ptx_mnemonic: str
    relative_error: float
    absolute_error: float


@dataclass(frozen=True)
class Catalogue:
    functions: dict[str, Function]
    complex_functions: dict[str, ComplexFunction]
    approximations: tuple[Approximation, ...]


def _bound(number: float | None) -> float:
    return math.inf if number is None else number


def _routine(fields: Json) -> Routine:
    fields["tier"] = Tier(fields["tier"])
    fields["formats"] = tuple(fields["formats"])
    fields["error_bound"] = _bound(fields["error_bound"])
    return Routine(**fields)


def _function(fields: Json) -> Function:
    libraries, bounds = fields.pop("libraries"), fields["nvidia_bounds"]
    fields["in_libdevice"] = libraries != "Neither"
    fields["in_ocml"] = libraries == "Both"
    fields["nvidia_bounds"] = {fmt: _bound(bound) for fmt, bound in bounds.items()}
    fields["operands"] = tuple(map(Part, fields["operands"]))
    fields["results"] = tuple(map(Part, fields["results"]))
    fields["ranges"] = tuple(map(tuple, fields["ranges"]))
    fields["routines"] = tuple(map(_routine, fields["routines"]))
    return Function(**fields)


def exporter() -> Path:
    """The program, which cargo builds beside the plugin."""
    plugin = os.environ.get("GPUPASSES_PLUGIN")
    folder = Path(plugin).parent if plugin else ROOT / "target/release"
    return folder / "gpupasses-export"


def export(*command: str) -> str:
    """What `gpupasses-export COMMAND` prints."""
    if not exporter().exists():
        raise FileNotFoundError(f"no {exporter()}: run `cargo build --release`")
    return subprocess.check_output([exporter(), *command], text=True)


def save() -> None:
    for command, path in SAVED.items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(export(command), encoding="utf-8")


def exported(command: str) -> str:
    """From the program or, on a machine without it, from the saved copy."""
    if SAVED[command].exists() and not exporter().exists():
        return SAVED[command].read_text(encoding="utf-8")
    return export(command)


@functools.cache
def load() -> Catalogue:
    tables = json.loads(exported("catalogue"))
    return Catalogue(
        {row["name"]: _function(row) for row in tables["functions"]},
        {row["name"]: ComplexFunction(**row) for row in tables["complex_functions"]},
        tuple(Approximation(**row) for row in tables["approximations"]),
    )
