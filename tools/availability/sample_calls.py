"""Kernels that call one of a back end's intrinsics, on a choice of its overloads."""

import ctypes
import itertools
import json
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import libllvm

INTEGERS = ["i32", "i16", "i64"]
REALS = ["float", "half", "bfloat", "double"]
PAIRS = ["<2 x half>", "<2 x bfloat>"]
POINTERS = ["ptr addrspace(1)", "ptr", "ptr addrspace(3)", "ptr addrspace(7)"]
VECTORS = ["<2 x i32>", "<4 x i32>", "<2 x half>", "<4 x half>", "<8 x i16>"]

# By the kind of overloaded type, as TableGen names it. The first of each is the usual one.
CANDIDATES = {
    "iAny": INTEGERS,
    "fAny": REALS + PAIRS,
    "vAny": VECTORS,
    "iPTRAny": POINTERS,
    "pAny": POINTERS,
    "Any": INTEGERS + REALS + PAIRS + VECTORS[:2],
}

# For each format in the name of a matrix product, the types of the lanes that hold it.
MATRIX_LANES = {
    "f32": ["float"],
    "f16": ["half"],
    "bf16": ["i16", "bfloat"],
    "bf16f32": ["bfloat"],
}

IMMEDIATES = [0, 1, 4, 2, 128]
"""Tried in turn for the operands that must be constant: modes, counts and sizes."""


@dataclass(frozen=True)
class Intrinsic:
    name: str
    overloaded: tuple[str, ...]
    """The kind of each overloaded type."""


@dataclass(frozen=True)
class Call:
    intrinsic: str
    callee: str
    """With its overload, as in `llvm.amdgcn.rcp.f32`."""
    declaration: str
    result: str
    parameters: tuple[tuple[str, bool], ...]
    """Each type, and whether the operand must be constant."""

    @property
    def overload(self) -> str:
        """Its overloaded types apart from pointers, as in `f32` or `v8f32.v16f16`."""
        types = self.callee.removeprefix(self.intrinsic).split(".")[1:]
        return ".".join(ty for ty in types if not re.fullmatch(r"p\d+", ty))

    def kernel(self, convention: str, immediate: int, stores: bool) -> str:
        def operand(index: int, ty: str, is_constant: bool) -> str:
            if not is_constant:
                return f"{ty} %{index}"
            is_count = ty.startswith("i") and ty != "i1"
            return f"{ty} {immediate if is_count else 'zeroinitializer'}"

        types = [ty for ty, _ in self.parameters] + ["ptr addrspace(1) %out"]
        operands = (operand(i, *each) for i, each in enumerate(self.parameters))
        body = f"call {self.result} @{self.callee}({', '.join(operands)})"
        if stores and self.result != "void":
            body = f"%r = {body}\n  store {self.result} %r, ptr addrspace(1) %out"
        header = f"define {convention} void @k({', '.join(types)})"
        return f"{header} {{\nentry:\n  {body}\n  ret void\n}}\n{self.declaration}\n"

    def kernels(self, convention: str, immediate: int) -> list[str]:
        """One of these should compile. Some processors have only atomics without a result."""
        uses = [True, False] if self.intrinsic.endswith("atomic.fadd") else [True]
        return [self.kernel(convention, immediate, stores) for stores in uses]

    def immediates(self) -> list[int]:
        has_counts = any(
            is_constant and ty != "i1" for ty, is_constant in self.parameters
        )
        return IMMEDIATES if has_counts else IMMEDIATES[:1]


def intrinsics(prefix: str, definitions: str) -> list[Intrinsic]:
    """Those whose names start with `prefix`, from LLVM's file of `definitions`."""
    headers = libllvm.config("--includedir")
    common = Path(headers, "llvm/IR/Intrinsics.td").read_text()
    source = re.sub(r'include "llvm/IR/Intrinsics\w+\.td"', "", common)
    source += f'include "llvm/IR/{definitions}"\n'
    command = [f"{libllvm.BINARIES}/llvm-tblgen", "--dump-json", "-I", headers]
    records = json.loads(subprocess.check_output(command, input=source, text=True))
    found = []
    for key in records["!instanceof"]["Intrinsic"]:
        record = records[key]
        name = record["LLVMName"] or "llvm" + key.removeprefix("int").replace("_", ".")
        types = [records[ty["def"]] for ty in record["RetTypes"] + record["ParamTypes"]]
        kinds = tuple(ty["VT"]["def"] for ty in types if ty["isAny"])
        if name.startswith(prefix):
            found.append(Intrinsic(name, kinds))
    return sorted(found, key=lambda intrinsic: intrinsic.name)


def vectors(lanes: list[str], lengths: list[int]) -> list[str]:
    pairs = itertools.product(lengths, lanes)
    return [f"<{length} x {lane}>" if length > 1 else lane for length, lane in pairs]


def matrix_overloads(intrinsic: Intrinsic) -> Iterator[tuple[str, ...]]:
    """Of AMD's `wmma.RESULT.SHAPE.OPERAND`, and of the sparse `swmmac`, whose B is longer."""
    words = intrinsic.name.split(".")
    shape = next(i for i, word in enumerate(words) if re.match(r"\d+x", word))
    result, operand = (MATRIX_LANES.get(words[shape + i], ["i32"]) for i in (-1, 1))
    for sums, a in itertools.product(
        vectors(result, [4, 8, 16]), vectors(operand, [1, 2, 4, 8, 16])
    ):
        if "swmmac" not in words:
            yield (sums, a, a)[: len(intrinsic.overloaded)]
            continue
        lanes = re.fullmatch(r"<(\d+) x (\w+)>", a)
        longer = f"<{2 * int(lanes[1])} x {lanes[2]}>" if lanes else f"<2 x {a}>"
        for b, index in itertools.product([longer, a], ["i16", "i32"]):
            yield sums, a, b, index


def overloads(intrinsic: Intrinsic) -> Iterator[tuple[str, ...]]:
    name, kinds = intrinsic.name, intrinsic.overloaded
    if kinds and re.match(r"llvm\.amdgcn\.(wmma|swmmac)\.", name):
        yield from (
            each for each in matrix_overloads(intrinsic) if len(each) == len(kinds)
        )
    elif name.startswith("llvm.amdgcn.image.") and "bvh" not in name:
        return  # Hundreds of these serve graphics.
    elif name.startswith("llvm.amdgcn.ds.ordered."):
        return  # Each generation takes other constants.
    elif ".buffer." in name and ".atomic." not in name:
        # A load or a store takes any type.
        yield tuple(CANDIDATES[kind][0] for kind in kinds)
    elif ".mfma.scale." in name:
        yield "<8 x i32>", "<8 x i32>"
    else:
        numbers = sum(CANDIDATES[kind] is not POINTERS for kind in kinds)
        # With several overloaded numbers, only the first few of each are combined.
        limit = None if numbers < 2 else 3
        yield from itertools.product(*(CANDIDATES[kind][:limit] for kind in kinds))


def declare(name: str, overload: tuple[str, ...]) -> Call | None:
    """None if a kernel cannot have the types of the operands."""
    immarg = libllvm.attribute_kind(b"immarg", len("immarg"))

    def parameter_types(function: int) -> list[int]:
        count = libllvm.parameter_count(function)
        return [libllvm.type_of(libllvm.parameter(function, i)) for i in range(count)]

    with libllvm.parsed(f"declare void @types({', '.join(overload)})") as (module, _):
        types = parameter_types(libllvm.named_function(module, b"types"))
        function = libllvm.declare_intrinsic(
            module,
            libllvm.intrinsic_id(name.encode(), len(name)),
            (ctypes.c_void_p * len(types))(*types),
            len(types),
        )
        parameters = tuple(
            (
                libllvm.print_type(ty).decode(),
                bool(libllvm.attribute_at(function, place, immarg)),
            )
            for place, ty in enumerate(parameter_types(function), 1)
        )
        callee = libllvm.value_name(function).decode()
        returned = libllvm.return_type(libllvm.value_type(function))
        result = libllvm.print_type(returned).decode()
    operands = [ty for ty, _ in parameters]
    if {"metadata", "token"} & {result, *operands}:
        return None
    declaration = f"declare {result} @{callee}({', '.join(operands)})"
    return Call(name, callee, declaration, result, parameters)


def calls(intrinsic: Intrinsic) -> list[Call]:
    declared = (declare(intrinsic.name, each) for each in overloads(intrinsic))
    return list(dict.fromkeys(call for call in declared if call))
