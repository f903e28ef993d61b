"""Parses the assembly that llvm-objdump prints."""

import re
import struct
from dataclasses import dataclass

from emulator.errors import Unsupported
from emulator.interface import (
    EXEC,
    FIRST_TTMP,
    LOCAL_APERTURE,
    PRIVATE_APERTURE,
    SCC,
    VCC,
    File,
    Format,
    Operand,
)

WORD = re.compile(r"(?:[^\s,\[(]|\[[^\]]*\]|\([^)]*\))+")
MODIFIER = re.compile(r"\w+:|(clamp|glc|slc|dlc|sc0|sc1|nt|offen|idxen|gds|lds|tfe)$")
REGISTER = re.compile(r"(v|a|s|ttmp)\[?(\d+)(?::(\d+)\])?(?:\.([lh]))?")
FILES = {
    "v": (File.VECTOR, 0),
    "a": (File.VECTOR, 256),
    "s": (File.SCALAR, 0),
    "ttmp": (File.SCALAR, FIRST_TTMP),
}
# The first register and the number of words.
SPECIAL_REGISTERS = {"m0": (124, 1), "src_scc": (SCC, 1)} | {
    name + suffix: (first + offset, words)
    for name, first in (("vcc", VCC), ("exec", EXEC), ("flat_scratch", 250))
    for suffix, offset, words in (("", 0, 2), ("_lo", 0, 1), ("_hi", 1, 1))
}
NAMED_CONSTANTS = {
    "null": 0,
    "off": 0,
    "src_shared_base": LOCAL_APERTURE << 32,
    "src_private_base": PRIVATE_APERTURE << 32,
}
FORMATS = {"f16": Format.F16, "f32": Format.F32, "f64": Format.F64}


@dataclass
class Statement:
    """A decoder removes the modifiers that it honours; any that remain are an error."""

    mnemonic: str
    operands: list[str]
    modifiers: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> "Statement":
        mnemonic, *words = WORD.findall(text)
        modifiers = [word.partition(":") for word in words if MODIFIER.match(word)]
        operands = [word for word in words if not MODIFIER.match(word)]
        return cls(mnemonic, operands, {name: value for name, _, value in modifiers})

    def take_flag(self, name: str) -> bool:
        return self.modifiers.pop(name, None) is not None

    def take_number(self, name: str) -> int:
        return int(self.modifiers.pop(name, "0"), 0)

    def take_bits(self, name: str, default: int = 0) -> list[int]:
        """A list such as `op_sel:[0,1]`, or `default` for each source if absent."""
        listed = self.modifiers.pop(name, None)
        return list(map(int, listed[1:-1].split(","))) if listed else [default] * 3


def _constant(text: str, ty: str) -> int:
    if text in NAMED_CONSTANTS:
        return NAMED_CONSTANTS[text]
    if re.fullmatch(r"-?\d+\.\d+", text):
        code = "e" if ty == "f16" else "d" if ty.endswith("64") else "f"
        return int.from_bytes(struct.pack(f"<{code}", float(text)), "little")
    if not re.fullmatch(r"-?(0x[0-9a-f]+|\d+)", text):
        raise Unsupported(f"the operand {text}")
    value = int(text, 0)
    # A literal has 32 bits, also where the operand has 64.
    if text.startswith("0x") and value < 1 << 32:
        if ty == "f64":
            return value << 32
        if ty == "i64":
            return value - (value >> 31 << 32)
    return value


def _plain_operand(text: str, ty: str) -> Operand:
    if text in SPECIAL_REGISTERS:
        first, words = SPECIAL_REGISTERS[text]
        return Operand(file=File.SCALAR, value=first, words=words)
    if not (register := REGISTER.fullmatch(text)):
        return Operand(file=File.CONSTANT, value=_constant(text, ty))
    file, base = FILES[register[1]]
    first, last = int(register[2]), int(register[3] or register[2])
    found = Operand(file=file, value=base + first, words=last - first + 1)
    if register[4]:
        select_half(found, register[4] == "h")
    return found


def operand(text: str, ty: str = "b32") -> Operand:
    """`ty` is the type that the instruction's pseudocode gives the operand."""
    sign = 1 << (int(ty[1:]) - 1)
    if wrapped := re.fullmatch(r"(sext|neg|lit)\((.*)\)", text):
        found = operand(wrapped[2], ty)
        found.is_signed = wrapped[1] == "sext"
        found.flipped = sign if wrapped[1] == "neg" else 0
    elif re.match(r"-\D", text):
        found = operand(f"neg({text[1:]})", ty)
    elif text.startswith("|"):
        found = operand(text[1:-1], ty)
        found.cleared = sign
    else:
        found = _plain_operand(text, ty)
        found.format = FORMATS.get(ty, Format.BITS)
    return found


def select_half(register: Operand, is_high: int) -> None:
    register.bits, register.shift, register.preserves = 16, 16 * is_high, True


def lane_mask(text: str, wave_size: int) -> Operand:
    """llvm-objdump does not know the wave's size, so the width that it prints is ignored."""
    mask = operand(text)
    mask.words = wave_size // 32
    return mask
