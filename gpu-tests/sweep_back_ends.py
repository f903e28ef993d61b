#!/usr/bin/env python3
"""Checks the operations of back_ends/ for many processors and versions of LLVM.

`build` adds the code of one LLVM for GPUPASSES_TEST_ARCH to a folder. `run` executes all
that the folder holds for that vendor: PTX on this machine's GPU, whose driver compiles
it, or AMD's code on the emulator. Kernels with the same code are executed once.
"""

import argparse
import re
import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
from back_ends.batches import Batch, Kernel, Mode, all_batches
from harness import cuda, toolchain
from harness.device import POISON
from harness.retarget import BLOCK
from harness.target import TARGET
from harness.types import Array


class Binary(Protocol):
    code: dict[str, str]
    """For each kernel, a text that determines its results."""

    def launch(self, kernel: str, blocks: int, arrays: list[Array], count: int) -> None:
        """Changes the arrays in place."""


class Ptx:
    ENTRY = re.compile(r"^\.visible \.entry (\w+)\(.*?^}\n", re.MULTILINE | re.DOTALL)

    def __init__(self, path: Path) -> None:
        self.module = cuda.cupy().RawModule(path=str(path))  # It compiles on first use.
        text = re.sub(r"BB\d+_|//.*", "", path.read_text())
        callees = self.ENTRY.sub("", text)
        self.code = {
            entry[1]: entry[0] + (callees if "call" in entry[0] else "")
            for entry in self.ENTRY.finditer(text)
        }

    def launch(self, kernel: str, blocks: int, arrays: list[Array], count: int) -> None:
        buffers = [cuda.upload(array) for array in arrays]
        self.module.get_function(kernel)(
            (blocks,), (BLOCK,), (*buffers, np.uint32(count))
        )
        for array, buffer in zip(arrays, buffers, strict=True):
            array[:] = cuda.download(buffer)


class Emulated:
    def __init__(self, path: Path) -> None:
        from emulator import CodeObject  # A machine with a GPU may lack its packages.

        self.code_object = CodeObject(path)
        self.code = self.code_object.listings()

    def launch(self, kernel: str, blocks: int, arrays: list[Array], count: int) -> None:
        self.code_object.launch(
            kernel, *arrays, np.uint32(count), groups=blocks, group_size=BLOCK
        )


def _verdict(binary: Binary, kernel: Kernel) -> str | None:
    count, op = kernel.count, kernel.operation
    results = [np.full(count * ty.bits // 8, POISON, np.uint8) for ty in op.results]
    operands = [column.view(np.uint8) for column in kernel.trial.operands]
    binary.launch(f"map_{op.name}", kernel.blocks, results + operands, count)
    return kernel.trial.complaint(results)


def _run_batch(folder: Path, batch: Batch) -> int:
    """Prints each fault with the builds that have it, and returns their number."""
    verdicts: dict[tuple[str, str], str | None] = {}
    faults = defaultdict(list)
    paths, total = sorted(folder.glob(f"*/{batch.program.portable_file.name}")), 0
    for path in paths:
        binary: Binary = Emulated(path) if TARGET.is_amd else Ptx(path)
        for kernel in batch.kernels:
            # A kernel is absent if its LLVM lacks the intrinsic.
            if code := binary.code.get(f"map_{kernel.operation.name}"):
                key, total = (kernel.operation.name, code), total + 1
                try:
                    if key not in verdicts:
                        verdicts[key] = _verdict(binary, kernel)
                except Exception as error:  # noqa: BLE001 - Each device has its own.
                    # The cause may be another kernel of this build.
                    faults["the rest", f"not executed: {error}"].append(
                        path.parent.name
                    )
                    break
                if verdict := verdicts[key]:
                    faults[key[0], verdict].append(path.parent.name)
    counts = f"{len(paths)} builds, {total} kernels, {len(verdicts)} distinct"
    print(f"{batch.program.name}: {counts}, {len(faults)} faults", flush=True)
    for (name, verdict), builds in faults.items():
        print(f"  {name} [{' '.join(builds)}]: {verdict}", flush=True)
    return len(faults)


def _build(folder: Path, batches: Sequence[Batch]) -> None:
    place = folder / f"{toolchain.llvm_major()}-{TARGET.name}"
    place.mkdir(parents=True, exist_ok=True)
    for batch in batches:
        if TARGET.is_amd or batch.mode is not Mode.UNIFORM:
            toolchain.build(batch.program)
            shutil.copy(batch.program.portable_file, place)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("build", "run"))
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "-k", default="", help="only the programs that match this regex"
    )
    arguments = parser.parse_args()
    batches = [
        each for each in all_batches() if re.search(arguments.k, each.program.name)
    ]
    if arguments.step == "run":
        sys.exit(sum(_run_batch(arguments.folder, batch) for batch in batches) > 0)
    try:
        _build(arguments.folder, batches)
    except toolchain.ToolError as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    main()
