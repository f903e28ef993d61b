"""Ordinary C and C++ programs, with the host's headers and the supplied runtime."""

from harness.program import GPU_TESTS, PROGRAM_SOURCES, Program, Route
from harness.target import TARGET

NATIVE = (Route.FLAGS, Route.FLAGS_UNOPTIMIZED)
# A va_list and long double do not carry over from a CPU.
ROUTES = {
    "strings.c": (*NATIVE, Route.RETARGET),
    "numbers.c": (*NATIVE, Route.RETARGET),
    "heap.cpp": (*NATIVE, Route.RETARGET),
    "library.cpp": (*NATIVE, Route.RETARGET),
    "random.cpp": (Route.FLAGS,),
    "statics.cpp": (*NATIVE, Route.RETARGET),
    "printing.c": NATIVE,
    "lines.c": (Route.FLAGS, Route.RETARGET),
}
COMPARED = [
    Program(name, route, (PROGRAM_SOURCES / name).read_text(encoding="utf-8"))
    for name, routes in ROUTES.items()
    for route in routes
    # To save time, one emulated processor stands for all on the other routes.
    if route is Route.FLAGS or TARGET.processor == "gfx90a" or not TARGET.is_amd
]

EXAMPLES = GPU_TESTS.parent / "examples"
HELLO = Program(
    "hello.c", Route.EXAMPLE, (EXAMPLES / "c/hello.c").read_text(encoding="utf-8")
)

PROGRAMS = [*COMPARED, HELLO]
