"""Kernels that build only once a pass has rewritten their tables, calls or votes."""

from dataclasses import replace

from harness.program import Program, Route, program_from
from harness.target import TARGET

TABLE_LENGTH = 12_000
SHUFFLES = {"down": 31, "up": 0, "bfly": 31, "idx": 31}
"""Each mode, and the lane at which it stops."""
SHUFFLE_OPERAND = 5
VOTES = {"all": "i1", "any": "i1", "uni": "i1", "ballot": "i32"}


def _table(name: str, ty: str, entries: list[int]) -> str:
    listed = ", ".join(f"{ty} {entry}" for entry in entries)
    return (
        f"@{name} = internal addrspace(4) constant [{len(entries)} x {ty}] [{listed}]\n"
    )


def _shuffle(mode: str, last: int) -> str:
    """The value that arrives, and its complement if the source lane is out of range."""
    return f"""
declare {{ i32, i1 }} @llvm.nvvm.shfl.{mode}.i32p(i32, i32, i32)
define ptx_kernel void @shuffle_{mode}(ptr %out, ptr %in) {{
  %x = call i32 @input(ptr %in)
  %both = call {{ i32, i1 }} @llvm.nvvm.shfl.{mode}.i32p(i32 %x, i32 {SHUFFLE_OPERAND}, i32 {last})
  %value = extractvalue {{ i32, i1 }} %both, 0
  %is_in_range = extractvalue {{ i32, i1 }} %both, 1
  %complement = xor i32 %value, -1
  %r = select i1 %is_in_range, i32 %value, i32 %complement
  call void @output(ptr %out, i32 %r)
  ret void
}}
"""


def _vote(mode: str, ty: str) -> str:
    """The lanes whose input is below 2 vote on whether it is 1. The others store nothing."""
    return f"""
declare {ty} @llvm.nvvm.vote.{mode}(i1)
define ptx_kernel void @vote_{mode}(ptr %out, ptr %in) {{
  %x = call i32 @input(ptr %in)
  %takes_part = icmp ult i32 %x, 2
  br i1 %takes_part, label %vote, label %done
vote:
  %agrees = icmp eq i32 %x, 1
  %outcome = call {ty} @llvm.nvvm.vote.{mode}(i1 %agrees)
  %r = {"zext" if ty == "i1" else "bitcast"} {ty} %outcome to i32
  call void @output(ptr %out, i32 %r)
  br label %done
done:
  ret void
}}
"""


def _program(route: Route) -> Program:
    kernels = program_from("rewrites.ll", route)
    space = "addrspace(5)" if TARGET.is_amd else "addrspace(0)"
    parts = [
        kernels.source.replace("STACK_POINTER", f"ptr {space}").replace(
            " STACK_SPACE", f", {space}"
        ),
        _table("squares", "i32", [i * i for i in range(TABLE_LENGTH)]),
        _table("triples", "i16", [3 * i for i in range(TABLE_LENGTH)]),
    ]
    if not TARGET.is_amd:
        parts += (_shuffle(mode, last) for mode, last in SHUFFLES.items())
        parts += (_vote(mode, ty) for mode, ty in VOTES.items())
    return replace(kernels, source="".join(parts))


PROGRAMS = [_program(route) for route in (Route.LEGALIZE, Route.PLUGIN)]
