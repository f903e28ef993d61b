"""Turns a line of assembly into an `Instruction` for the interpreter."""

import functools
import re

from emulator import library
from emulator.decode_alu import AluDecoder
from emulator.decode_memory import decode_memory
from emulator.errors import EmulatorError, Unsupported
from emulator.interface import (
    MODE,
    File,
    Instruction,
    Kind,
    Operand,
    Operation,
    instruction,
)
from emulator.processors import Target
from emulator.syntax import Statement, lane_mask, operand

# Every instruction completes at once, and there are no caches.
WITHOUT_EFFECT = re.compile(
    r"[sv]_nop|s_(wait|delay_alu|clause|sleep|setprio|(set_)?inst_prefetch|dcache_)"
    r"|(buffer|global)_(gl\d_inv|inv|wb)|s_barrier_signal -1"
    r"|s_sendmsg sendmsg\(MSG_DEALLOC_VGPRS\)"
    # Private memory is reached without its base address.
    r"|s_setreg_b32 hwreg\(HW_REG_FLAT_SCR_(LO|HI)\)"
)
MEMORY = re.compile(r"(flat|global|scratch|buffer|ds)_|s_load_")
LANE_ACCESSES = {
    "v_readfirstlane_b32": Kind.READ_LANE,
    "v_readlane_b32": Kind.READ_LANE,
    "v_writelane_b32": Kind.WRITE_LANE,
}
CONDITIONS = {
    "s_branch": (Kind.JUMP_IF_SET, "1"),
    "s_cbranch_scc0": (Kind.JUMP_IF_CLEAR, "src_scc"),
    "s_cbranch_scc1": (Kind.JUMP_IF_SET, "src_scc"),
    "s_cbranch_vccz": (Kind.JUMP_IF_CLEAR, "vcc"),
    "s_cbranch_vccnz": (Kind.JUMP_IF_SET, "vcc"),
    "s_cbranch_execz": (Kind.JUMP_IF_CLEAR, "exec"),
    "s_cbranch_execnz": (Kind.JUMP_IF_SET, "exec"),
}
MODE_FIELDS = {"s_round_mode": (0, 4), "s_denorm_mode": (4, 4)}


def _branch(statement: Statement, target: Target) -> Instruction:
    kind, text = CONDITIONS[statement.mnemonic]
    condition = (
        operand(text) if text == "src_scc" else lane_mask(text, target.wave_size)
    )
    words = (int(statement.operands[0]) ^ 0x8000) - 0x8000
    return instruction(kind, Operation(sources=(condition,), immediate=4 * words))


def _call(statement: Statement) -> Instruction:
    """`s_getpc_b64` counts as a call of the next instruction."""
    registers = list(map(operand, statement.operands))
    link = Operand() if statement.mnemonic == "s_setpc_b64" else registers.pop(0)
    operation = Operation(destination=link, sources=(operand("1"), *registers))
    return instruction(Kind.JUMP_IF_SET, operation)


def _mode_field(shift: int, bits: int) -> Operand:
    if shift + bits > 8:
        raise Unsupported("a field of MODE other than rounding and denormals")
    return Operand(
        file=File.SCALAR, value=MODE, words=1, shift=shift, bits=bits, preserves=True
    )


def _mode_access(statement: Statement) -> Instruction:
    def parse(text: str) -> Operand:
        field = re.fullmatch(r"hwreg\(HW_REG_(?:WAVE_)?MODE, (\d+), (\d+)\)", text)
        return _mode_field(int(field[1]), int(field[2])) if field else operand(text)

    operands = list(map(parse, statement.operands))
    if statement.mnemonic in MODE_FIELDS:
        operands.insert(0, _mode_field(*MODE_FIELDS[statement.mnemonic]))
    move = library.function("S_MOV_B32")
    operation = Operation(compute=move, destination=operands[0], sources=(operands[1],))
    return instruction(Kind.SCALAR, operation)


def _across_lanes(statement: Statement, target: Target) -> Instruction:
    destination, *sources = map(operand, statement.operands)
    operation = Operation(destination=destination, sources=tuple(sources))
    if statement.mnemonic in LANE_ACCESSES:
        return instruction(LANE_ACCESSES[statement.mnemonic], operation)
    operation.immediate = statement.take_number("offset")
    operation.reach = 32 if target.generation in (10, 11) else target.wave_size
    return instruction(Kind.PERMUTE, operation)


def _decode(statements: list[Statement], target: Target) -> Instruction:
    statement = statements[0]
    mnemonic = statement.mnemonic
    if mnemonic == "s_endpgm":
        return instruction(Kind.END)
    if mnemonic in ("s_barrier", "s_barrier_wait"):
        return instruction(Kind.BARRIER)
    if mnemonic == "s_trap":
        raise EmulatorError("the kernel has trapped")
    if mnemonic in CONDITIONS:
        return _branch(statement, target)
    if mnemonic in ("s_getpc_b64", "s_setpc_b64", "s_swappc_b64"):
        return _call(statement)
    if mnemonic in MODE_FIELDS or mnemonic.startswith(("s_setreg_", "s_getreg_")):
        return _mode_access(statement)
    if mnemonic in LANE_ACCESSES or mnemonic == "ds_bpermute_b32":
        return _across_lanes(statement, target)
    if MEMORY.match(mnemonic):
        return decode_memory(statement)
    if mnemonic.startswith(("s_", "v_s_")):
        return instruction(Kind.SCALAR, AluDecoder(statement, target).scalar())
    parts = (part for each in statements for part in AluDecoder(each, target).vector())
    return instruction(Kind.VECTOR, *parts)


@functools.cache
def decode(text: str, size: int, target: Target) -> Instruction:
    if WITHOUT_EFFECT.match(text):
        return Instruction(kind=Kind.NOTHING, size=size)
    statements = [Statement.parse(part) for part in text.split(" :: ")]
    decoded = _decode(statements, target)
    if left := [name for statement in statements for name in statement.modifiers]:
        raise Unsupported(f"the modifier {left[0]}")
    decoded.size = size
    return decoded
