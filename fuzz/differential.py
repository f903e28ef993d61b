#!/usr/bin/env python3
"""Compares generated programs before and after the plugin.

host   runs both with lli, using only operations whose lowering has no GPU instruction
build  compiles programs with every operation into FOLDER, beside the CPU's results
gpu    runs FOLDER on an NVIDIA GPU; it needs CuPy and no LLVM
show   prints one program, to reduce a failure
"""

import argparse
import functools
import importlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from batch import RUNS, TRIPLE, Batch
from generator import Filter, Program

BATCH = 10
GPU_ONLY = re.compile(
    r'^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"', re.MULTILINE
)


def tool(*command: str | Path, source: str = "") -> bytes:
    done = subprocess.run(
        command, input=source.encode(), capture_output=True, check=False
    )
    if done.returncode != 0:
        raise RuntimeError(f"{command[0]} failed: {done.stderr.decode()[:400]}")
    return done.stdout


def lower(ir: str, passes: str) -> str:
    load = f"-load-pass-plugin={os.environ['GPUPASSES_PLUGIN']}"
    return tool(
        "opt", load, f"-passes={passes}", "-mcpu=sm_90", "-S", source=f"{TRIPLE}\n{ir}"
    ).decode()


def interpret(batch: Batch, definitions: str) -> bytes:
    portable = re.sub(
        r"= \{\s*\}$",
        "= { nounwind }",
        GPU_ONLY.sub("", definitions),
        flags=re.MULTILINE,
    )
    return tool("lli", "-O0", source=portable + batch.main())


@functools.cache
def llvm_major() -> int:
    return int(tool(os.environ["LLVM_CONFIG"], "--version").split(b".")[0])


def anything(_operation: str, _element: str) -> bool:
    return True


def only(wanted: tuple[str, str]) -> Filter:
    return lambda *asked: asked == wanted


@functools.cache
def is_portable(operation: str, element: str) -> bool:
    """Whether the plugin lowers the operation to what a CPU can run, going by a few samples."""
    programs = (
        Program(seed, llvm_major(), only((operation, element))) for seed in range(10**4)
    )
    samples = (
        p for p in programs if any(t.operation == operation for t in p.tolerances)
    )
    chosen = [next(samples) for _ in range(6)]
    declarations = sorted(set().union(*(program.declarations for program in chosen)))
    lowered = lower(
        "\n".join([*declarations, *(program.text for program in chosen)]),
        "gpu-legalize",
    )
    return not re.search(r"nvvm\.| asm |addrspace", lowered)


def pipeline(seeds: range) -> str:
    return ["gpu-legalize", "default<O3>", "default<O0>"][seeds.start // BATCH % 3]


def on_host(seeds: range, _folder: Path) -> list[str]:
    batch = Batch(seeds, llvm_major(), is_portable)
    before = batch.definitions()
    return list(
        batch.differences(
            interpret(batch, lower(before, "gpu-legalize")), interpret(batch, before)
        )
    )


def build(seeds: range, folder: Path) -> list[str]:
    batch, stem = Batch(seeds, llvm_major(), anything), folder / str(seeds.start)
    stem.with_suffix(".cpu").write_bytes(interpret(batch, batch.definitions()))
    lowered = lower(batch.definitions() + batch.kernel(), pipeline(seeds))
    tool(
        "llc",
        "-mcpu=sm_90",
        "-mattr=+ptx80",
        "-o",
        stem.with_suffix(".ptx"),
        source=lowered,
    )
    stem.with_suffix(".json").write_text(json.dumps({"llvm": llvm_major()}))
    return []


def on_gpu(seeds: range, folder: Path) -> list[str]:
    cupy, stem = importlib.import_module("cupy"), folder / str(seeds.start)
    batch = Batch(
        seeds, json.loads(stem.with_suffix(".json").read_text())["llvm"], anything
    )
    tool(
        "ptxas",
        "-arch=sm_90",
        stem.with_suffix(".ptx"),
        "-o",
        stem.with_suffix(".cubin"),
    )
    kernel = cupy.RawModule(path=str(stem.with_suffix(".cubin"))).get_function("kernel")
    inputs = cupy.array(batch.inputs, dtype="uint64")
    outputs = cupy.zeros(RUNS * batch.words, dtype="uint64")
    kernel((1,), (RUNS,), (inputs, outputs))
    return list(
        batch.differences(
            outputs.get().tobytes(), stem.with_suffix(".cpu").read_bytes()
        )
    )


def main() -> int:
    modes = {"host": on_host, "build": build, "gpu": on_gpu}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=[*modes, "show"])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument(
        "--folder", type=Path, default=Path("gpu-tests/build/differential")
    )
    parser.add_argument("--as-on-host", action="store_true", help="for show")
    arguments = parser.parse_args()
    if arguments.mode == "show":
        allows = is_portable if arguments.as_on_host else anything
        print(
            Batch(
                range(arguments.first, arguments.first + 1), llvm_major(), allows
            ).definitions()
        )
        return 0
    if arguments.mode == "build":
        arguments.folder.mkdir(parents=True, exist_ok=True)

    def check(seeds: range) -> list[str]:
        try:
            return modes[arguments.mode](seeds, arguments.folder)
        except RuntimeError as error:
            return [f"programs {seeds.start} to {seeds[-1]}: {error}"]

    seeds = range(arguments.first, arguments.first + arguments.count)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        batches = (
            seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH)
        )
        failures = [failure for found in pool.map(check, batches) for failure in found]
    print(*failures, f"{len(seeds)} programs, {len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
