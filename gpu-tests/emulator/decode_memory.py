"""Decodes loads, stores and atomics, under the names of every generation."""

import re

from emulator import library
from emulator.errors import Unsupported
from emulator.interface import Instruction, Kind, Operand, Operation, Space, instruction
from emulator.syntax import Statement, operand, select_half

SPACES = {
    "flat": Space.FLAT,
    "global": Space.FLAT,
    "scratch": Space.PRIVATE,
    "buffer": Space.BUFFER,
    "ds": Space.LOCAL,
    "s": Space.SCALAR,
}
TRANSFER = re.compile(
    r"(?P<space>[a-z]+)_(?P<verb>load|read|store|write)"
    r"(?P<twice>2|_2addr)?(?P<strided>st64|_stride64)?_(?P<type>\w+)"
)
ATOMIC = re.compile(
    r"(?P<space>flat|global|ds)_(atomic_)?(?P<verb>[a-z]+)(?P<returns>_rtn)?"
    r"(?P<wide>_x2)?(_(?P<type>[biuf](32|64)))?"
)
OLD_TYPES = {"byte": "b8", "ubyte": "u8", "sbyte": "i8", "dword": "b32"}
OLD_TYPES |= {"short": "b16", "ushort": "u16", "sshort": "i16"}
OLD_TYPES |= {f"dwordx{n}": f"b{32 * n}" for n in (2, 3, 4, 8, 16)}
ATOMIC_VERBS = {"wrxchg": "swap", "storexchg": "swap", "umin": "min", "umax": "max"}
ATOMIC_VERBS |= {
    "cmpst": "cmpswap",
    "cmpstore": "cmpswap",
    "smin": "min",
    "smax": "max",
}
# Memory is always coherent here, so what steers the caches changes nothing.
CACHE_POLICIES = ("glc", "slc", "dlc", "sc0", "sc1", "nt", "th", "scope")


def _access(space: Space, size: int, address: list[str], offset: int) -> Operation:
    if space is Space.BUFFER:
        vector, descriptor, scalar = address
        address = [vector, scalar, descriptor]
    sources = tuple(map(operand, address))
    return Operation(space=space, bytes=size, sources=sources, immediate=offset)


def _part(registers: Operand, index: int, words: int) -> Operand:
    return Operand(
        file=registers.file, value=registers.value + index * words, words=words
    )


def _transfer(statement: Statement, name: re.Match[str]) -> Instruction:
    space, is_load = SPACES[name["space"]], name["verb"] in ("load", "read")
    ty = re.sub(r"_?d16(_hi)?_?", "", name["type"])
    ty = OLD_TYPES.get(ty, ty)
    if not re.fullmatch(r"[biu]\d+", ty):
        raise Unsupported(f"the type {name['type']}")
    size, texts = int(ty[1:]) // 8, statement.operands
    statement.take_flag("offen")
    if name["twice"]:
        stride = size * (64 if name["strided"] else 1)
        offsets = [stride * statement.take_number(f"offset{n}") for n in (0, 1)]
    else:
        offsets = [statement.take_number("offset")]

    if is_load or space is Space.BUFFER:
        data, address = [operand(texts[0])], texts[1:]
        if name["twice"]:
            data = [_part(data[0], n, size // 4) for n in (0, 1)]
    else:
        data = list(map(operand, texts[1 : 1 + len(offsets)]))
        address = [texts[0], *texts[1 + len(offsets) :]]

    operations = [_access(space, size, address, offset) for offset in offsets]
    for operation, registers in zip(operations, data, strict=True):
        if "d16" in name["type"]:
            select_half(registers, "_hi" in name["type"])
        registers.is_signed = ty[0] == "i"
        if is_load:
            operation.destination = registers
        else:
            operation.data[0] = registers
    return instruction(Kind.LOAD if is_load else Kind.STORE, *operations)


def _atomic(statement: Statement, name: re.Match[str]) -> Instruction:
    space, texts = SPACES[name["space"]], list(statement.operands)
    letter = "i" if name["verb"] in ("smin", "smax") else "u"
    ty = (name["type"] or f"{letter}{64 if name['wide'] else 32}").replace("b", "u")
    verb, words = ATOMIC_VERBS.get(name["verb"], name["verb"]), int(ty[1:]) // 32
    if space is Space.LOCAL:
        returns = bool(name["returns"])
    else:
        returns = len(texts) == (4 if name["space"] == "global" else 3)
    destination = operand(texts.pop(0)) if returns else Operand()

    if space is Space.LOCAL:
        address, data = texts[:1], list(map(operand, texts[1:]))
        if name["verb"] == "cmpst":
            data.reverse()
    else:
        address, both = [texts[0], *texts[2:]], operand(texts[1])
        data = [_part(both, n, words) for n in range(both.words // words)]
    operation = _access(space, 4 * words, address, statement.take_number("offset"))
    operation.compute = library.function(f"ATOMIC_{verb}_{ty}".upper())
    operation.destination, operation.data = destination, tuple(data)
    return instruction(Kind.ATOMIC, operation)


def decode_memory(statement: Statement) -> Instruction:
    for policy in CACHE_POLICIES:
        statement.take_flag(policy)
    if name := TRANSFER.fullmatch(statement.mnemonic):
        return _transfer(statement, name)
    if name := ATOMIC.fullmatch(statement.mnemonic):
        return _atomic(statement, name)
    raise Unsupported(f"there is no definition of {statement.mnemonic.upper()}")
