"""An emulated AMD GPU. It needs LLVM anyway, so it builds a program on first use."""

import functools
from typing import Any
from unittest import SkipTest

from emulator import CodeObject

from harness import toolchain
from harness.program import Program
from harness.types import Array


@functools.cache
def _code_object(program: Program) -> CodeObject:
    if not program.suits_target:
        raise toolchain.ToolError(f"the route {program.route.value} is NVIDIA's")
    if not toolchain.is_up_to_date(program):
        toolchain.build(program)
    return CodeObject(program.portable_file)


def upload(data: Array) -> Array:
    return data.copy()


def download(buffer: Array) -> Array:
    return buffer.copy()


def launch(
    program: Program, kernel: str, blocks: int, block_size: int, *arguments: Any
) -> None:
    if intrinsic := toolchain.left_out(program).get(kernel):
        raise SkipTest(f"this LLVM lacks {intrinsic}")
    code_object = _code_object(program)
    code_object.launch(kernel, *arguments, groups=blocks, group_size=block_size)
