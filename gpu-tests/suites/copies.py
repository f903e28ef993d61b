"""`memcpy`, `memmove` and `memset` at many sizes and alignments, in each address space."""

import itertools
from dataclasses import dataclass

from harness.program import Program, Route

# Each of the first LANES threads of a block has a slab of its own to work in.
LANES, SLAB = 16, 1280
POINTERS = {
    "generic": "ptr",
    "global": "ptr addrspace(1)",
    "shared": "ptr addrspace(3)",
    "stack": "ptr",
}
PREAMBLE = f"""\
target triple = "nvptx64-nvidia-cuda"
@to.slabs = internal addrspace(3) global [{LANES * SLAB} x i8] undef, align 16
@from.slabs = internal addrspace(3) global [{LANES * SLAB} x i8] undef, align 16
declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()
declare i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memmove(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)

define internal void @stage(ptr %to, ptr %from) {{
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %in = getelementptr i32, ptr %from, i32 %i
  %out = getelementptr i32, ptr %to, i32 %i
  %word = load volatile i32, ptr %in
  store volatile i32 %word, ptr %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, {SLAB // 4}
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}}
!0 = distinct !{{!0, !{{!"llvm.loop.unroll.disable"}}}}
"""


def _slab(name: str, space: str) -> str:
    """Defines `%NAME.slab` in `space`, with the bytes of the thread's part of `%NAME`."""
    text = f"%{name}.home = getelementptr [{SLAB} x i8], ptr %{name}, i32 %case\n  "
    if space in ("generic", "global"):
        cast = "bitcast" if space == "generic" else "addrspacecast"
        return text + f"%{name}.slab = {cast} ptr %{name}.home to {POINTERS[space]}"
    if space == "shared":
        text += f"""\
%{name}.slab = getelementptr [{SLAB} x i8], ptr addrspace(3) @{name}.slabs, i32 %lane
  %{name}.generic = addrspacecast ptr addrspace(3) %{name}.slab to ptr"""
    else:
        text += f"""%{name}.slab = bitcast ptr %{name}.stack to ptr
  %{name}.generic = bitcast ptr %{name}.stack to ptr"""
    return text + f"\n  call void @stage(ptr %{name}.generic, ptr %{name}.home)"


@dataclass(frozen=True)
class Transfer:
    """A case is four `i32`: the two offsets, the size and the byte to fill with.

    `memcpy` reads the second slab, and `memmove` the one that it writes.
    """

    function: str
    size: int | None = None
    alignments: tuple[int, int] = (1, 1)
    spaces: tuple[str, str] = ("global", "global")
    is_intrinsic: bool = True

    @property
    def name(self) -> str:
        words = (self.function, self.size or "any", *self.alignments, *self.spaces)
        return "_".join(map(str, words)) + ("" if self.is_intrinsic else "_supplied")

    @property
    def _types(self) -> list[str]:
        to, source = (POINTERS[space] for space in self.spaces)
        if self.function == "memset":
            return [to, "i8" if self.is_intrinsic else "i32", "i64"]
        return [to, source, "i64"]

    @property
    def _callee(self) -> str:
        spaces = [ty[-2] if ty != "ptr" else "0" for ty in self._types if "ptr" in ty]
        return f"@llvm.{self.function}.p{'.p'.join(spaces)}.i64"

    @property
    def declaration(self) -> str:
        return f"declare void {self._callee}({', '.join(self._types)}, i1)"

    def _call(self) -> str:
        to, source, _ = self._types
        second = f"{source} align {self.alignments[1]} %from.start"
        if self.function == "memset":
            second = f"{source} %fill.{source}"
        size = self.size or "%size"
        arguments = f"{to} align {self.alignments[0]} %to.start, {second}, i64 {size}"
        if self.is_intrinsic:
            return f"call void {self._callee}({arguments}, i1 false)"
        return f"call ptr @{self.function}({arguments}) nobuiltin"

    def kernel(self) -> str:
        to, source = (POINTERS[space] for space in self.spaces)
        read = "from" if self.function == "memcpy" else "to"
        is_staged = self.spaces[0] in ("shared", "stack")
        return f"""
define ptx_kernel void @{self.name}(ptr %to, ptr %from, ptr %cases) {{
  %to.stack = alloca [{SLAB} x i8], align 16
  %from.stack = alloca [{SLAB} x i8], align 16
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %works = icmp ult i32 %lane, {LANES}
  br i1 %works, label %work, label %done
work:
  %first = mul i32 %block, {LANES}
  %case = add i32 %first, %lane
  %address = getelementptr <4 x i32>, ptr %cases, i32 %case
  %fields = load <4 x i32>, ptr %address
  %to.offset = extractelement <4 x i32> %fields, i32 0
  %from.offset = extractelement <4 x i32> %fields, i32 1
  %size.i32 = extractelement <4 x i32> %fields, i32 2
  %fill.i32 = extractelement <4 x i32> %fields, i32 3
  %size = zext i32 %size.i32 to i64
  %fill.i8 = trunc i32 %fill.i32 to i8
  {_slab("to", self.spaces[0])}
  {_slab("from", self.spaces[1]) if read == "from" else ""}
  %to.start = getelementptr i8, {to} %to.slab, i32 %to.offset
  %from.start = getelementptr i8, {source} %{read}.slab, i32 %from.offset
  {self._call()}
  {"call void @stage(ptr %to.home, ptr %to.generic)" if is_staged else ""}
  br label %done
done:
  ret void
}}
"""


FUNCTIONS = ("memcpy", "memmove", "memset")
# Above this size, AMDGPU too copies in a loop.
LONG = 1024 + 83
TRANSFERS = [
    *itertools.starmap(
        Transfer,
        itertools.product(
            FUNCTIONS, (None, 47, LONG), ((1, 1), (4, 4), (16, 16), (16, 2))
        ),
    ),
    *(
        Transfer(function, size, (alignment, alignment), (space, space))
        for function in FUNCTIONS
        for size, alignment in ((None, 1), (LONG, 16))
        for space in ("generic", "shared", "stack")
    ),
    *(
        Transfer("memcpy", None, (8, 8), spaces)
        for spaces in itertools.permutations(("global", "shared", "stack"), 2)
    ),
    *(
        Transfer(f, spaces=("generic", "generic"), is_intrinsic=False)
        for f in FUNCTIONS
    ),
]
_DECLARATIONS = sorted({each.declaration for each in TRANSFERS if each.is_intrinsic})
_PARTS = [PREAMBLE, *_DECLARATIONS, *(each.kernel() for each in TRANSFERS)]
PROGRAM = Program("copies", Route.PLUGIN, "\n".join(_PARTS))
PROGRAMS = [PROGRAM]
