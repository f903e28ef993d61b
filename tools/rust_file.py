"""Writes a file of constants for the built-in routines, or checks that it is current."""

import argparse
import re
import struct
from pathlib import Path

BUILTIN = Path(__file__).resolve().parent.parent / "routines/src/math"


def literal(value: float) -> str:
    """The shortest decimal that gives `value` back as a double."""
    return repr(value).replace("e-0", "e-").replace("e+", "e")


def single_literal(value: float) -> str:
    """The shortest decimal that gives `value` back as a float."""
    shorter = (float(f"{value:.{digits}e}") for digits in range(9))
    packed = struct.pack("f", value)
    return literal(next(x for x in shorter if struct.pack("f", x) == packed))


def array(name: str, element: str, literals: list[str]) -> str:
    return f"pub const {name}: [{element}; {len(literals)}] = [{', '.join(literals)}];"


def _without_layout(source: str) -> str:
    return re.sub(r"\s", "", source).replace(",]", "]").replace(",}", "}")


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--check", action="store_true", help="compare, do not write")
    return parser


def update(name: str, source: str, check: bool) -> None:
    path = BUILTIN / name
    present = path.read_text(encoding="utf-8") if path.exists() else ""
    if _without_layout(present) == _without_layout(source):
        print(f"{name} is current")
    elif check:
        raise SystemExit(f"error: {path} is not what this script produces")
    else:
        path.write_text(source, encoding="utf-8")
        print(f"wrote {path}; now run cargo fmt")
