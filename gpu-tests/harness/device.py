"""The run step, on an NVIDIA GPU or on an emulated AMD one, as `TARGET` says."""

import importlib
from typing import Any, Protocol

import numpy as np

from harness.kernels import Operation
from harness.program import Program
from harness.retarget import BLOCK
from harness.target import TARGET
from harness.types import Array

POISON = 0xA5


class Device(Protocol):
    """What the modules `cuda` and `emulated` both have. A buffer holds bytes."""

    def upload(self, data: Array) -> Any: ...

    def download(self, buffer: Any) -> Array: ...

    def launch(
        self,
        program: Program,
        kernel: str,
        blocks: int,
        block_size: int,
        *arguments: Any,
    ) -> None:
        """An argument is a buffer, or a NumPy scalar that is passed by value."""


# Only one is imported, since each needs packages that the other does not.
_device: Device = importlib.import_module(
    "harness.emulated" if TARGET.is_amd else "harness.cuda"
)


def upload(array: Array) -> Any:
    return _device.upload(np.ascontiguousarray(array).view(np.uint8))


def download(buffer: Any) -> Array:
    return _device.download(buffer)


def allocate(size: int) -> Any:
    """Poisoned bytes, so that a result that is never written does not pass."""
    return upload(np.full(size, POISON, np.uint8))


def launch(program: Program, kernel: str, threads: int, *arguments: Any) -> None:
    """Runs whole blocks, so up to BLOCK - 1 more threads than asked for."""
    _device.launch(program, kernel, -(-threads // BLOCK), BLOCK, *arguments)


def launch_one(program: Program, kernel: str) -> None:
    """Runs one thread of a kernel that has no arguments."""
    _device.launch(program, kernel, 1, 1)


def apply(program: Program, op: Operation, *operands: Array) -> list[Array]:
    """Runs the `map` kernel of `op`. Returns the bit patterns of each result."""
    count = operands[0].nbytes * 8 // op.operands[0].bits
    results = [allocate(count * ty.bits // 8) for ty in op.results]
    arguments = (*results, *map(upload, operands), np.uint32(count))
    launch(program, f"map_{op.name}", count, *arguments)
    return [
        download(result).view(ty.storage)
        for result, ty in zip(results, op.results, strict=True)
    ]
