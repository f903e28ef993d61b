#!/usr/bin/env python3
"""Holds gpu-verify to the real back ends: it must refuse a call of a target's intrinsic exactly
where the back end fails on it, or else ptxas does.
It takes the LLVM that LLVM_CONFIG names, and GPUPASSES_PLUGIN."""

import argparse
import ctypes
import itertools
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import libllvm
import sample_calls
import table
from back_end import Target, generate, machine_for
from sample_calls import Call, Intrinsic
from vendors import Amd, Nvidia, Vendor

PLUGIN = ctypes.CDLL(os.environ["GPUPASSES_PLUGIN"], os.RTLD_LAZY)
PLUGIN.gpupasses_run.argtypes = [ctypes.c_void_p] * 2 + [ctypes.c_char_p] * 2
PLUGIN.gpupasses_run.restype = ctypes.c_char_p

DPP_MODES = [0xE4, 0x100, 0x101, 0x11F, 0x120, 0x130, 0x131, 0x13C, 0x141, 0x142, 0x143]
DPP_MODES += [0x144, 0x150, 0x15F, 0x160, 0x16F, 0x170]

REWRITTEN = re.compile(r"llvm\.nvvm\.(shfl|vote)\.(?!.*sync)")
"""What a pass replaces before gpu-verify runs, wherever the back end lacks it."""

Trial = tuple[Target, list[str]]
"""A target, and kernels of which it should compile one."""


def is_accepted(target: Target, kernel: str) -> bool:
    """With no back end known to follow, a problem may be only a warning."""
    with libllvm.parsed(target.module(kernel)) as (module, severities):
        error = PLUGIN.gpupasses_run(module, machine_for(target), b"gpu-verify", None)
        return not error and not severities


def boundaries(targets: list[Target], kernel: str) -> set[Target]:
    """The neighbours between which gpu-verify changes its verdict, and the first target."""
    verdicts = [(target, is_accepted(target, kernel)) for target in targets]
    changes = (
        pair for pair in itertools.pairwise(verdicts) if pair[0][1] != pair[1][1]
    )
    return {targets[0], *(target for pair in changes for target, _ in pair)}


def samples_of(vendor: Vendor, call: Call) -> list[str]:
    return [
        call.kernel(vendor.convention, each, stores=True) for each in call.immediates()
    ]


def trials(vendor: Vendor, calls: list[Call], chance: random.Random) -> Iterator[Trial]:
    """`calls` differ only in their address spaces, which the tables do not tell apart."""
    kernels = [kernel for call in calls for kernel in samples_of(vendor, call)]
    # The highest PTX version or the last wave size, and then every one on a processor.
    targets = [
        vendor.target(cpu, vendor.settings(cpu)[-1]) for cpu in vendor.processors
    ]
    chosen = boundaries(targets, kernels[0])
    accepting = [target.cpu for target in targets if is_accepted(target, kernels[0])]
    for cpu in chance.sample(accepting, min(1, len(accepting))):
        settings = [vendor.target(cpu, setting) for setting in vendor.settings(cpu)]
        chosen |= boundaries(settings, kernels[0])
    return ((target, kernels) for target in sorted(chosen, key=str))


def dpp_trials(vendor: Vendor) -> Iterator[Trial]:
    operands = (("i32", False), *[("i32", True)] * 3, ("i1", True))
    name = "llvm.amdgcn.mov.dpp"
    declaration = f"declare i32 @{name}.i32(i32, i32, i32, i32, i1)"
    kernel = Call(name, f"{name}.i32", declaration, "i32", operands).kernel(
        vendor.convention, 15, stores=True
    )
    for cpu, mode in itertools.product(
        ["gfx900", "gfx90a", "gfx942", "gfx1030"], DPP_MODES
    ):
        target = vendor.target(cpu, vendor.processors[cpu])
        yield target, [kernel.replace("i32 15", f"i32 {mode}", 1)]


def compiles_anywhere(vendor: Vendor, call: Call) -> bool:
    """The tables say nothing of a call that does not."""
    targets = [vendor.target(cpu, vendor.settings(cpu)[-1]) for cpu in vendor.scouts]
    pairs = itertools.product(reversed(targets), samples_of(vendor, call))
    return any(vendor.back_end.compiles(target, kernel) for target, kernel in pairs)


def choose_calls(vendor: Vendor, intrinsic: Intrinsic) -> list[Call]:
    """Those of its first overload that compiles anywhere."""
    if REWRITTEN.match(intrinsic.name):
        return []
    calls = sample_calls.calls(intrinsic)
    first = next((call for call in calls if compiles_anywhere(vendor, call)), None)
    return [call for call in calls if first and call.overload == first.overload]


def is_rejected_by_ptxas(target: Target, kernel: str) -> bool:
    if not target.cpu.startswith("sm_"):
        return False
    # It no longer writes code for the older processors, but checks PTX for them.
    cpu = max(target.cpu, "sm_75", key=Nvidia.age)
    with tempfile.NamedTemporaryFile() as ptx:
        Path(ptx.name).write_bytes(generate(target, kernel) or b"")
        command = ["ptxas", f"-arch={cpu}", ptx.name, "-o", os.devnull]
        return subprocess.run(command, capture_output=True).returncode != 0


def check(vendor: Vendor, count: int | None, seed: int) -> int:
    """Prints each disagreement, and returns their number."""
    chance = random.Random(seed)
    listed = table.read(table.FOLDER / f"{vendor.name}_processors.txt").items()
    processors = {
        cpu: int(default) for (cpu, default), v in listed if libllvm.MAJOR in v
    }
    problems = [] if processors == vendor.processors else ["the processors differ"]

    intrinsics = sample_calls.intrinsics(vendor.prefix, vendor.definitions)
    chance.shuffle(intrinsics)
    choices = (choose_calls(vendor, intrinsic) for intrinsic in intrinsics)
    chosen = list(itertools.islice(filter(None, choices), count))
    all_trials = [trial for calls in chosen for trial in trials(vendor, calls, chance)]
    all_trials += dpp_trials(vendor) if isinstance(vendor, Amd) else []

    refusals = 0
    for target, kernels in all_trials:
        working = next(
            (k for k in kernels if vendor.back_end.compiles(target, k)), None
        )
        accepted = is_accepted(target, kernels[0])
        compiles = working is not None and (
            accepted or not is_rejected_by_ptxas(target, working)
        )
        refusals += not compiles
        if compiles != accepted:
            verdict = "refuses what compiles" if compiles else "accepts what fails"
            problems.append(
                f"{verdict} on {target.cpu} {target.features}:\n{kernels[0]}"
            )
    for problem in problems:
        print(f"{vendor.name}: gpu-verify {problem}")
    print(
        f"{vendor.name}: {len(chosen)} intrinsics, {len(all_trials)} trials, {refusals} fail"
    )
    return len(problems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--count", type=int, help="of intrinsics per back end [default: all]"
    )
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    problems = sum(
        check(each(), arguments.count, arguments.seed) for each in (Nvidia, Amd)
    )
    sys.exit(problems > 0)


if __name__ == "__main__":
    main()
