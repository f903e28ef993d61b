"""The pseudocode of each ALU instruction, from AMD's ISA manuals.

tinygrad's wheel carries it as data. Instructions of the same name mean the same in all
three manuals; `spellings.py` has the exceptions of older processors.
"""

import functools
import importlib
import re
from dataclasses import dataclass

from emulator.corrections import corrections

# Where several have an instruction, the last one's text is used.
MANUALS = ("rdna3", "cdna", "rdna4")
# The decoder expresses these through other instructions.
DERIVED = re.compile(r"V_(CMPX|PK|DUAL|S|SWAP)_|._(FMA|MAD)[AM]K_|._F?MAC_")
# No test needs these, and the decoder does not know their special modifiers.
UNUSED = re.compile(r"DOT|SAD|CUBE|LERP|FMAC?_DX9")
REWRITES = (
    (r"//.*", ""),
    (r"\bSCC\b|\b(VCC|D0)\.u64\[laneId\]", "FLAG"),
    (r"\{ D1\.[iu]1, (D0\.\w+) \} = (.*)", r"\1 = \2; FLAG = \2[64]"),
    # Exceptions are not recorded.
    (r"TRAPSTS\.\w+ = 1", ""),
)


@dataclass(frozen=True)
class Signature:
    """The types are the pseudocode's, such as `f32` and `u16`."""

    result: str | None
    sources: tuple[str, ...]
    reads_flag: bool
    writes_flag: bool


@functools.cache
def pseudocode() -> dict[str, str]:
    found = {}
    for manual in MANUALS:
        module = f"tinygrad.runtime.autogen.amd.{manual}.str_pcode"
        for opcode, text in importlib.import_module(module).PCODE.items():
            name = re.sub("_E(32|64)$", "", opcode.name)
            is_left_out = DERIVED.match(name) or UNUSED.search(name)
            if name.startswith(("S_", "V_")) and not is_left_out:
                found[name] = text
    for pattern, replacement in REWRITES:
        found = {name: re.sub(pattern, replacement, found[name]) for name in found}
    return found | dict(corrections())


@functools.cache
def signature(name: str) -> Signature:
    text = pseudocode()[name]

    def type_of(operand: str) -> str | None:
        if typed := re.search(rf"\b{operand}\.(\w+)", text):
            return typed[1]
        return "b32" if re.search(rf"\b{operand}\b", text) else None

    return Signature(
        result=type_of("D0"),
        sources=tuple(filter(None, map(type_of, ("S0", "S1", "S2")))),
        reads_flag=bool(re.search(r"FLAG(?! = )", text)),
        writes_flag="FLAG = " in text,
    )
