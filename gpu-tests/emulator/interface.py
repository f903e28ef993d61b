"""What is handed to the interpreter. native/interface.h has the same definitions."""

import ctypes
from ctypes import POINTER, c_bool, c_int64, c_uint8, c_uint32, c_uint64, c_void_p
from enum import IntEnum

File = IntEnum("File", "NONE CONSTANT SCALAR VECTOR", start=0)
Format = IntEnum("Format", "BITS F16 F32 F64", start=0)
Denormals = IntEnum("Denormals", "BY_MODE FLUSHED KEPT", start=0)
Space = IntEnum("Space", "FLAT LOCAL PRIVATE BUFFER SCALAR", start=0)
Kind = IntEnum(
    "Kind",
    "NOTHING SCALAR VECTOR LOAD STORE ATOMIC READ_LANE WRITE_LANE PERMUTE "
    "JUMP_IF_SET JUMP_IF_CLEAR BARRIER END",
    start=0,
)
Stop = IntEnum("Stop", "FINISHED UNDECODED BAD_ADDRESS ENDLESS", start=0)

# The numbers of special registers in the scalar file.
VCC, FIRST_TTMP, EXEC, SCC, MODE = 106, 108, 126, 253, 254
# The high word of an address is the number of a region. These are the fixed ones.
LOCAL_APERTURE, PRIVATE_APERTURE, IMAGE = 1, 2, 3
# The last word of the only buffer descriptor that there is.
SCRATCH_DESCRIPTOR = 0x5C4A7C40


class Operand(ctypes.Structure):
    _fields_ = (
        ("value", c_uint64),  # The constant, or the number of the first register.
        ("cleared", c_uint64),  # The sign bit, for `abs`.
        ("flipped", c_uint64),  # The sign bit, for `neg`.
        ("file", c_uint8),
        ("format", c_uint8),
        ("denormals", c_uint8),
        ("words", c_uint8),
        ("shift", c_uint8),
        ("bits", c_uint8),  # If not 0, the operand is so many bits from `shift` up.
        ("is_signed", c_bool),
        ("preserves", c_bool),  # Whether a write keeps the register's other bits.
        ("widens", c_bool),  # Whether a half is converted to float when read.
    )


class Operation(ctypes.Structure):
    _fields_ = (
        ("compute", c_void_p),
        ("immediate", c_int64),  # An offset in bytes, or a truth table.
        ("destination", Operand),
        ("sources", Operand * 3),  # For memory: address, offset and descriptor.
        ("data", Operand * 2),  # What is stored, and what an atomic compares with.
        ("flags_in", Operand),  # SCC, or a mask with a bit for each lane.
        ("flags_out", Operand),
        ("space", c_uint8),
        ("bytes", c_uint8),
        ("reach", c_uint8),  # A permutation stays within groups of so many lanes.
        ("clamps", c_bool),
    )


class Instruction(ctypes.Structure):
    """Packed, dual-issue and two-address instructions have two operations."""

    _fields_ = (
        ("kind", c_uint8),
        ("size", c_uint8),
        ("count", c_uint8),
        ("operations", Operation * 2),
    )


def instruction(kind: Kind, *operations: Operation) -> Instruction:
    return Instruction(kind=kind, count=len(operations), operations=operations)


class Region(ctypes.Structure):
    _fields_ = (("bytes", c_void_p), ("size", c_uint64))


Decode = ctypes.CFUNCTYPE(c_void_p, c_uint64)


class Dispatch(ctypes.Structure):
    _fields_ = (
        ("decode", Decode),  # Called when an offset in the image is first executed.
        ("decoded", POINTER(c_void_p)),  # Its results, for each word of the image.
        ("regions", POINTER(Region)),
        ("region_count", c_uint64),
        ("image", c_uint64),
        ("entry", c_uint64),
        ("step_limit", c_uint64),  # For each wave.
        ("registers", c_uint32 * 256),  # The scalar registers that a wave starts with.
        ("wave_size", c_uint32),
        ("groups", c_uint32),
        ("group_size", c_uint32),
        ("group_id_register", c_uint32),
        ("id_registers", c_uint32),  # How many vector registers hold work-item indices.
        ("local_size", c_uint32),
        ("private_size", c_uint32),
        ("stopped_at", c_uint64),  # Set by the interpreter: an offset in the image.
        ("bad_address", c_uint64),  # Set by the interpreter.
    )
