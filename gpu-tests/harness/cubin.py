"""PTX or CUDA to a cubin. One toolkit's nvcc, hence one ptxas, serves every route."""

import functools
import os
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.program import Program
from harness.target import TARGET
from harness.toolchain import ToolError, run_tool


def assemble(program: Program) -> Path:
    source, cubin = program.portable_file, program.file("cubin")
    if not source.exists():
        raise ToolError(f"{source} is missing: run gpu-tests/build.py first")
    if not cubin.exists() or cubin.stat().st_mtime <= source.stat().st_mtime:
        scratch = program.file(f"{os.getpid()}.cubin")
        arch = f"-arch={TARGET.processor}"
        run_tool("nvcc", "-cubin", "-O3", arch, source, "-o", scratch)
        scratch.replace(cubin)
    return cubin


def assemble_all(programs: Iterable[Program]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(assemble, set(programs)))


@functools.cache
def sass_sizes(program: Program) -> dict[str, int]:
    """Each kernel's SASS instructions, with its subroutines and without padding."""
    listing = run_tool("nvdisasm", "--print-code", assemble(program))
    sections = re.split(r"^\.text\.(\w+):$", listing, flags=re.MULTILINE)[1:]
    return {
        kernel: len(re.findall(r"/\*[0-9a-f]{4,}\*/\s+(?!NOP|\s)", code))
        for kernel, code in zip(sections[::2], sections[1::2], strict=True)
    }
