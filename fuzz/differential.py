#!/usr/bin/env python3
"""Compares generated programs before and after the plugin.

host      runs both with lli, using only operations whose lowering has no GPU instruction
emulated  runs programs with every operation on emulated AMD GPUs, and with lli
build     compiles programs with every operation into FOLDER, beside the CPU's results
gpu       runs FOLDER on an NVIDIA GPU; it needs CuPy and no LLVM
show      prints one program, to reduce a failure
"""

import argparse
import functools
import importlib
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import launch
from batch import LAUNCH_WORD, PARAMETER, Batch
from functions import catalogue
from generator import THREADS, Filter, Program
from host_module import LLI, for_host
from idioms import IdiomProgram
from processes import Failure, llvm_major, opt_with_plugin, output_of, run

BATCH = 10
TRIPLE = 'target triple = "nvptx64-nvidia-cuda"'
DEFAULT_FOLDER = Path(__file__).resolve().parent.parent / "gpu-tests/build/differential"
# The batches for a GPU use these in rotation: a kind of program, and a pipeline.
ROTATION: list[tuple[type[Program], str]] = [
    (Program, "gpu-legalize"),
    (IdiomProgram, "default<O3>"),
    (Program, "default<O3>"),
    (IdiomProgram, "cgscc(inline),gpu-optimize,gpu-legalize"),
    (Program, "default<O0>"),
    (IdiomProgram, "default<O2>"),
]
EMULATED = ["gfx90a", "gfx1100-wave32", "gfx1100-wave64", "gfx1201"]


def tool(*command: str | Path, source: str = "") -> bytes:
    return output_of(run(*command, source=source.encode()))


def lower(module: str, passes: str) -> str:
    opt = [*opt_with_plugin(), f"-passes={passes}", "-mcpu=sm_90", "-S"]
    return tool(*opt, source=module).decode()


def legalized(batch: Batch) -> str:
    return lower(f"{TRIPLE}\n{batch.definitions}", "gpu-legalize")


def interpret(batch: Batch, definitions: str) -> bytes:
    return tool(*LLI, source=for_host(launch.for_cpu(batch, definitions)))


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
    return not re.search(r"nvvm\.| asm |addrspace", legalized(Batch(chosen)))


def host_batch(seeds: range) -> Batch:
    return Batch([Program(seed, llvm_major(), is_portable) for seed in seeds])


def on_host(seeds: range) -> list[str]:
    batch = host_batch(seeds)
    got, want = (interpret(batch, ir) for ir in (legalized(batch), batch.definitions))
    return list(batch.differences(got, want))


def gpu_batch(seeds: range, llvm: int) -> tuple[Batch, str]:
    """The programs, and their pipeline."""
    kind, passes = ROTATION[seeds.start // BATCH % len(ROTATION)]
    return Batch([kind(seed, llvm) for seed in seeds]), passes


def on_emulator(processors: Sequence[str], seeds: range) -> list[str]:
    # Imported here, since no other mode needs the emulator's packages.
    import emulated

    batch, passes = gpu_batch(seeds, llvm_major())
    processor = processors[seeds.start // BATCH // len(ROTATION) % len(processors)]
    want = interpret(batch, batch.definitions)
    try:
        got = emulated.outputs_of(batch, passes, processor)
    except Failure as failure:
        raise Failure(f"{processor}, {passes}: {failure}") from failure
    return [f"{processor}, {passes}: {each}" for each in batch.differences(got, want)]


def build(folder: Path, seeds: range) -> list[str]:
    batch, passes = gpu_batch(seeds, llvm_major())
    file = (folder / str(seeds.start)).with_suffix
    file(".cpu").write_bytes(interpret(batch, batch.definitions))
    lowered = lower(launch.for_nvptx(batch), passes)
    tool("llc", "-mcpu=sm_90", "-mattr=+ptx80", "-o", file(".ptx"), source=lowered)
    file(".json").write_text(json.dumps({"llvm": llvm_major()}))
    return []


def on_gpu(folder: Path, seeds: range) -> list[str]:
    file = (folder / str(seeds.start)).with_suffix
    if not file(".json").exists():
        raise Failure(f"not in {folder}; run build with the same --first and --count")
    try:
        cupy, numpy = map(importlib.import_module, ("cupy", "numpy"))
    except ImportError as error:
        raise SystemExit(f"error: needs CuPy and an NVIDIA GPU: {error}") from error
    batch, passes = gpu_batch(seeds, json.loads(file(".json").read_text())["llvm"])
    want = file(".cpu").read_bytes()
    if len(want) != batch.output_bytes:
        raise Failure("built with other seeds; give the same --first and --count")
    tool("ptxas", "-arch=sm_90", file(".ptx"), "-o", file(".cubin"))
    module = cupy.RawModule(path=str(file(".cubin")))
    inputs = cupy.array(batch.inputs, dtype="uint64")
    outputs = cupy.zeros(THREADS * batch.words, dtype="uint64")
    # CuPy passes a NumPy array of one element by value.
    parameter = numpy.array([(PARAMETER,)], [("words", "uint32", len(PARAMETER))])
    for program in batch.programs:
        kernel = module.get_function(launch.kernel_name(program))
        kernel(
            (1,), (THREADS,), (inputs, outputs, numpy.uint64(LAUNCH_WORD), parameter)
        )
    return [
        f"{passes}: {each}" for each in batch.differences(outputs.get().tobytes(), want)
    ]


def in_batches(
    check: Callable[[range], list[str]], seeds: range, jobs: int
) -> list[str]:
    def failures(batch: range) -> list[str]:
        try:
            return check(batch)
        except (Failure, RuntimeError) as failure:  # The second is CuPy's.
            return [f"programs {batch.start} to {batch[-1]}: {failure}"]

    batches = (seeds[start : start + BATCH] for start in range(0, len(seeds), BATCH))
    with ThreadPoolExecutor(jobs) as pool:
        return [failure for found in pool.map(failures, batches) for failure in found]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=["host", "emulated", "build", "gpu", "show"])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument(
        "--folder", type=Path, default=DEFAULT_FOLDER, help="for build and gpu"
    )
    parser.add_argument(
        "--as-on-host", action="store_true", help="show the program that host runs"
    )
    parser.add_argument(
        "--arch",
        action="append",
        help=f"for emulated; several are used in turn (default: {', '.join(EMULATED)})",
    )
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count(), help="how many batches run at once"
    )
    arguments = parser.parse_args()
    first, folder = arguments.first, arguments.folder
    if arguments.mode == "show":
        seed = range(first, first + 1)
        batch = (
            host_batch(seed)
            if arguments.as_on_host
            else gpu_batch(seed, llvm_major())[0]
        )
        print(launch.for_nvptx(batch))
        return 0
    if arguments.mode == "build":
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"cannot make the folder {folder}: {error.strerror}")
        catalogue.save()
    modes: dict[str, Callable[[range], list[str]]] = {
        "host": on_host,
        "emulated": functools.partial(on_emulator, arguments.arch or EMULATED),
        "build": functools.partial(build, folder),
        "gpu": functools.partial(on_gpu, folder),
    }
    seeds = range(first, first + arguments.count)
    failures = in_batches(modes[arguments.mode], seeds, max(arguments.jobs, 1))
    print(*failures, f"{len(seeds)} programs, {len(failures)} failures", sep="\n")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
