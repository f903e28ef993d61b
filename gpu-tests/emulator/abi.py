"""What the runtime and the hardware set up for a kernel, by the AMDHSA ABI."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from emulator.errors import EmulatorError, Unsupported
from emulator.image import BASE, Image
from emulator.interface import (
    FIRST_TTMP,
    LOCAL_APERTURE,
    MODE,
    PRIVATE_APERTURE,
    SCRATCH_DESCRIPTOR,
    Dispatch,
    Region,
)

Argument = NDArray[Any] | np.generic

POISON = 0xCDCDCDCD
# For each lane of a kernel that recurses or calls through pointers.
DYNAMIC_STACK = 16384


def _field(word: int, shift: int, bits: int = 1) -> int:
    return word >> shift & (1 << bits) - 1


class Launch:
    """Fills in `dispatch`, and owns the memory that it points to."""

    def __init__(
        self,
        image: Image,
        kernel: str,
        arguments: Sequence[Argument],
        groups: int,
        group_size: int,
    ) -> None:
        self.processor, self.metadata = image.processor, image.kernels[kernel]
        if not 0 < group_size <= self.metadata[".max_flat_workgroup_size"]:
            raise EmulatorError(f"{kernel} cannot run in groups of {group_size}")
        nothing = np.zeros(0, np.uint8)
        self.regions: list[NDArray[Any]] = [nothing, nothing, nothing, image.bytes]
        self.dispatch = Dispatch(image=BASE, groups=groups, group_size=group_size)
        self._read_descriptor(image)
        self._set_mode()
        self._set_registers(self._place_arguments(arguments))
        table = [Region(array.ctypes.data, array.nbytes) for array in self.regions]
        self.dispatch.regions = (Region * len(table))(*table)
        self.dispatch.region_count = len(table)

    def _map(self, array: NDArray[Any]) -> int:
        """Returns the address at which the kernel finds the array."""
        if not (array.flags.c_contiguous and array.flags.writeable):
            raise EmulatorError("an array must be contiguous and writeable")
        self.regions.append(array)
        return (len(self.regions) - 1) << 32

    def _read_descriptor(self, image: Image) -> None:
        offset, dispatch = image.symbols[self.metadata[".symbol"]], self.dispatch
        fields = struct.unpack_from("<II8xq24xIIHH", image.bytes.data, offset)
        local, private, entry, self.rsrc1, self.rsrc2, self.properties, preload = fields
        if preload:
            raise Unsupported("preloaded kernel arguments")
        dispatch.entry = BASE + offset + entry
        dispatch.wave_size = 32 if _field(self.properties, 10) else 64
        dispatch.local_size = local
        dispatch.private_size = private + DYNAMIC_STACK * _field(self.properties, 11)

    def _set_mode(self) -> None:
        has_dx10_clamp, is_ieee = _field(self.rsrc1, 21), _field(self.rsrc1, 23)
        if self.processor.generation < 12 and not (has_dx10_clamp and is_ieee):
            raise Unsupported("a kernel without IEEE mode or DX10 clamping")
        if _field(self.rsrc1, 26):
            raise Unsupported("a kernel whose halves saturate")
        self.dispatch.registers[:] = [POISON] * 250 + [0] * 6
        self.dispatch.registers[MODE] = _field(self.rsrc1, 12, 8)

    def _hidden_arguments(self) -> dict[str, int]:
        """All others are 0, so a kernel that follows such a pointer faults."""
        return {
            "hidden_block_count_x": self.dispatch.groups,
            "hidden_group_size_x": self.dispatch.group_size,
            **{f"hidden_block_count_{axis}": 1 for axis in "yz"},
            **{f"hidden_group_size_{axis}": 1 for axis in "yz"},
            "hidden_grid_dims": 1,
            "hidden_shared_base": LOCAL_APERTURE,
            "hidden_private_base": PRIVATE_APERTURE,
        }

    def _place_arguments(self, arguments: Sequence[Argument]) -> int:
        slots = [slot for slot in self.metadata.get(".args", []) if slot[".size"]]
        hidden = [slot for slot in slots if slot[".value_kind"].startswith("hidden_")]
        values = [
            struct.pack("<Q", self._map(x))
            if isinstance(x, np.ndarray)
            else x.tobytes()
            for x in arguments
        ]
        for slot in hidden:
            number = self._hidden_arguments().get(slot[".value_kind"], 0)
            values.append(number.to_bytes(slot[".size"], "little"))
        if [len(value) for value in values] != [slot[".size"] for slot in slots]:
            sizes = [slot[".size"] for slot in slots if slot not in hidden]
            raise EmulatorError(f"the kernel takes arguments of {sizes} bytes")
        # LLVM merges the loads of arguments, and may read past the last.
        segment = np.zeros(self.metadata[".kernarg_segment_size"] + 64, np.uint8)
        for slot, value in zip(slots, values, strict=True):
            segment[slot[".offset"] :][: len(value)] = list(value)
        return self._map(segment)

    def _place_packet(self, arguments: int) -> int:
        dispatch = self.dispatch
        packet = struct.pack(
            "<2xH3H2x3I2I8xQ16x",
            1,  # The number of dimensions.
            *(dispatch.group_size, 1, 1),
            *(dispatch.groups * dispatch.group_size, 1, 1),
            *(dispatch.private_size, dispatch.local_size, arguments),
        )
        return self._map(np.frombuffer(packet, np.uint8).copy())

    def _set_registers(self, arguments: int) -> None:
        dispatch, registers = self.dispatch, self.dispatch.registers
        # In the order of the bits that enable them.
        user_registers = (
            (0, 0, 0, SCRATCH_DESCRIPTOR),
            (0, self._place_packet(arguments) >> 32),
            (0, 0),  # The queue.
            (0, arguments >> 32),
            (0, 0),  # The dispatch's number.
            (0, 0),  # The base of flat scratch.
            (dispatch.private_size,),
        )
        enabled = [
            word
            for bit, words in enumerate(user_registers)
            if _field(self.properties, bit)
            for word in words
        ]
        registers[: len(enabled)] = enabled
        # Then come the workgroup's indices, of which only x is not 0, and the offset
        # of the wave's scratch.
        first = _field(self.rsrc2, 1, 5)
        count = sum(_field(self.rsrc2, bit) for bit in (7, 8, 9, 0))
        registers[first : first + count] = [0] * count
        if self.processor.generation >= 12 or not _field(self.rsrc2, 7):
            registers[FIRST_TTMP + 7] = 0
            dispatch.group_id_register = FIRST_TTMP + 9
        else:
            dispatch.group_id_register = first
        axes = 1 + _field(self.rsrc2, 11, 2)
        dispatch.id_registers = 1 if self.processor.packs_ids else axes
