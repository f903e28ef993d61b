"""A kernel whose threads leave a loop in different iterations."""

from harness.program import Route, program_from

PROGRAMS = [
    program_from("loop_exits.ll", route) for route in (Route.LEGALIZE, Route.PLUGIN)
]
