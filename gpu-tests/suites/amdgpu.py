"""Kernels that need the fixes of wave sizes, ballots, allocas and scopes on AMDGPU."""

from harness.program import Route, program_from

PROGRAMS = [
    program_from("amdgpu.ll", route) for route in (Route.LEGALIZE, Route.PLUGIN)
]
