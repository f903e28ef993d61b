"""Kernels that allocate on AMDGPU's stack at run time."""

from harness.program import Route, program_from

PROGRAMS = [
    program_from("dynamic_allocas.ll", route)
    for route in (Route.LEGALIZE, Route.PLUGIN)
]
