"""A loaded code object, whose kernels can be launched."""

import ctypes
from collections import defaultdict
from pathlib import Path

from emulator.abi import Argument, Launch
from emulator.decode import decode
from emulator.errors import EmulatorError
from emulator.image import Image
from emulator.interface import Decode, Instruction, Stop
from emulator.library import library
from emulator.processors import Target


class CodeObject:
    """Its global variables keep their values from one launch to the next."""

    def __init__(self, path: Path) -> None:
        self._image = Image(path)
        table = ctypes.c_void_p * (self._image.bytes.size // 4 + 1)
        self._decoded: dict[Target, ctypes.Array[ctypes.c_void_p]] = defaultdict(table)
        # Keeps alive what those tables point to.
        self._instructions: list[Instruction] = []

    def mnemonics(self) -> set[str]:
        return {text.split()[0] for text, _ in self._image.assembly.values()}

    def listings(self) -> dict[str, str]:
        """Each kernel's processor generation and instructions. One that calls a function
        gets the whole image's."""
        image = self._image
        starts = {image.symbols[name]: name for name in image.kernels}
        listings = {name: [str(image.processor.generation)] for name in image.kernels}
        lines: list[str] = []
        for offset, (text, _) in sorted(image.assembly.items()):
            lines = listings[starts[offset]] if offset in starts else lines
            lines.append(text)
        texts = {name: "\n".join(lines) for name, lines in listings.items()}
        whole = "\n".join(text for text, _ in image.assembly.values())
        return {name: x + whole if "s_swappc" in x else x for name, x in texts.items()}

    def launch(
        self,
        kernel: str,
        *arguments: Argument,
        groups: int = 1,
        group_size: int = 64,
        step_limit: int = 20_000_000,
    ) -> None:
        """Runs a grid of one dimension, or raises `EmulatorError`.

        An array is passed as a pointer, and changed in place; a NumPy scalar is passed
        by value. A wave may execute `step_limit` instructions.
        """
        if kernel not in self._image.kernels:
            raise EmulatorError(f"there is no kernel {kernel}")
        launch = Launch(self._image, kernel, arguments, groups, group_size)
        dispatch = launch.dispatch
        target = Target(self._image.processor.generation, dispatch.wave_size)
        failures: list[BaseException] = []

        def decode_at(offset: int) -> int | None:
            try:
                decoded = decode(*self._image.assembly[offset], target)
            except BaseException as failure:  # It cannot pass through the interpreter.
                failures.append(failure)
                return None
            self._instructions.append(decoded)
            return ctypes.addressof(decoded)

        dispatch.decode, dispatch.decoded = Decode(decode_at), self._decoded[target]
        dispatch.step_limit = step_limit
        stop = library().run_dispatch(ctypes.byref(dispatch))
        if stop == Stop.FINISHED:
            return
        text, _ = self._image.assembly.get(dispatch.stopped_at, ("no instruction", 0))
        place = f"{kernel} on {self._image.processor.name}, at `{text}`"
        if stop == Stop.BAD_ADDRESS:
            raise EmulatorError(f"{place}: bad address {dispatch.bad_address:#x}")
        if stop == Stop.ENDLESS:
            raise EmulatorError(f"{place}: still running after {step_limit} steps")
        (cause,) = failures
        if not isinstance(cause, Exception):
            raise cause
        raise EmulatorError(f"{place}: cannot execute it: {cause}") from cause
