"""Kernels that need the repairs of data, symbols, atomics and copies."""

from harness.program import Route, program_from

PROGRAMS = [
    program_from("repairs.ll", route) for route in (Route.LEGALIZE, Route.PLUGIN)
]
