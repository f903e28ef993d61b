"""Plays the host for an emulated AMD GPU: prints what kernels/programs/kernel.c recorded."""

import ctypes
import re
import struct

import numpy as np

from harness import device
from harness.program import Program

MESSAGES, MESSAGE_WORDS = 512, 128
CONVERSION = re.compile(rb"%[-+ #0-9.hl]*(.)")
HOST = ctypes.CDLL(None)


class _Reader:
    """Strings and numbers both take whole 64-bit words."""

    def __init__(self, data: bytes) -> None:
        self.rest = data

    def _take(self, size: int) -> bytes:
        taken, self.rest = self.rest[:size], self.rest[-(-size // 8) * 8 :]
        return taken

    def string(self) -> bytes:
        return self._take(self.rest.index(0) + 1)[:-1]

    def convert(self, conversion: re.Match[bytes]) -> bytes:
        argument: object = None
        if conversion[1] == b"s":
            argument = self.string()
        elif conversion[1] in b"eEfFgGaA":
            argument = ctypes.c_double(*struct.unpack("<d", self._take(8)))
        elif conversion[1] != b"%":
            argument = ctypes.c_uint64(*struct.unpack("<Q", self._take(8)))
        text = ctypes.create_string_buffer(1024)
        length = HOST.snprintf(text, ctypes.c_size_t(1024), conversion[0], argument)
        return text.raw[:length]


def printed(program: Program) -> dict[int, bytes]:
    """The text of each stream, by its file descriptor."""
    rows = np.zeros((MESSAGES, MESSAGE_WORDS), np.uint64)
    device.launch(program, "read_messages", 1, rows)
    streams = {1: b"", 2: b""}
    for row in rows[rows[:, -1] == 1]:
        reader = _Reader(row[2 : int(row[0]) + 1].tobytes())
        streams[int(row[1])] += CONVERSION.sub(reader.convert, reader.string())
        if reader.rest:
            raise ValueError(f"no conversion takes {reader.rest!r}")
    return streams
