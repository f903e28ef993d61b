"""The memory and string functions that `gpu-supply-runtime` defines."""

from harness.kernels import Operation, program_of
from harness.program import Route
from harness.types import I32, I64, Type

TEXT_BYTES = 16
TEXT = Type(f"<{TEXT_BYTES} x i8>", f"v{TEXT_BYTES}i8", "", 8 * TEXT_BYTES)
# The result and the arguments. `%x` and `%y` point to copies of two texts, `%n` is a
# size, and `%c` is the same number as an `int`.
CALLS = {
    "memcmp": ("i32", "ptr %x, ptr %y, i64 %n"),
    "bcmp": ("i32", "ptr %x, ptr %y, i64 %n"),
    "memchr": ("ptr", "ptr %x, i32 %c, i64 %n"),
    "memcpy": ("ptr", "ptr %x, ptr %y, i64 %n"),
    "memmove": ("ptr", "ptr %x.1, ptr %x, i64 %n"),
    "memset": ("ptr", "ptr %x, i32 %c, i64 %n"),
    "strlen": ("i64", "ptr %x"),
    "strnlen": ("i64", "ptr %x, i64 %n"),
    "strcmp": ("i32", "ptr %x, ptr %y"),
    "strncmp": ("i32", "ptr %x, ptr %y, i64 %n"),
    "strchr": ("ptr", "ptr %x, i32 %c"),
    "strrchr": ("ptr", "ptr %x, i32 %c"),
    "strcpy": ("ptr", "ptr %x, ptr %y"),
    "strncpy": ("ptr", "ptr %x, ptr %y, i64 %n"),
    "strcat": ("ptr", "ptr %x, ptr %y"),
    "strncat": ("ptr", "ptr %x, ptr %y, i64 %n"),
}
AS_NUMBER = {
    "i32": "  %r = sext i32 %result to i64",
    "i64": "  %r = add i64 %result, 0",
    "ptr": """\
  %address = ptrtoint ptr %result to i64
  %start = ptrtoint ptr %x to i64
  %offset = sub i64 %address, %start
  %is.null = icmp eq ptr %result, null
  %r = select i1 %is.null, i64 -1, i64 %offset""",
}


def _operation(name: str) -> Operation:
    """Gives the result, a pointer as its offset from `%x` or -1, and the first text."""
    result, arguments = CALLS[name]
    types = ", ".join(argument.split()[0] for argument in arguments.split(", "))
    ir = f"""\
  store {TEXT.ir} %a, ptr %x
  store {TEXT.ir} %b, ptr %y
  %x.1 = getelementptr i8, ptr %x, i32 1
  %n = zext i32 %c to i64
  %result = call {result} @{name}({arguments}) nobuiltin
  %s = load {TEXT.ir}, ptr %x
{AS_NUMBER[result]}"""
    return Operation(
        name,
        (TEXT, TEXT, I32),
        (I64, TEXT),
        f"  %x = alloca {TEXT.ir}\n  %y = alloca {TEXT.ir}\n{ir}",
        declarations=(f"declare {result} @{name}({types})",),
    )


OPERATIONS = {name: _operation(name) for name in CALLS}
PROGRAMS = [
    program_of("runtime", route, OPERATIONS.values())
    for route in (Route.LEGALIZE, Route.PLUGIN)
]
