"""Kernels that need the repairs of data, symbols, atomics and copies."""

from pathlib import Path

from harness.program import Program, Route

SOURCE = (Path(__file__).resolve().parent.parent / "kernels/repairs.ll").read_text()
PROGRAMS = [
    Program("repairs", route, SOURCE) for route in (Route.LEGALIZE, Route.PLUGIN)
]
