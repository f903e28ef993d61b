#!/usr/bin/env python3
"""Sends llvm-stress modules through gpu-legalize and llc. Each must compile or be refused."""

import argparse
import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from processes import Failure, opt_with_plugin, output_of, run

TARGETS = {"sm_90": "nvptx64-nvidia-cuda", "gfx90a": "amdgcn-amd-amdhsa"}
# llvm-stress has only the common types. These swaps keep their order by size, and are dropped
# where a bit cast or a constant no longer fits.
SWAPS = [[], [(b"i64", b"i128")], [(b"i16", b"i24"), (b"i64", b"i65")]]
REFUSAL = re.compile(rb"gpu-[a-z-]+: (?!internal error)")


def module(seed: int, cpu: str) -> bytes:
    source = swapped = output_of(run("llvm-stress", f"-seed={seed}", "-size=60"))
    for old, new in SWAPS[seed % len(SWAPS)]:
        swapped = re.sub(rb"\b%b\b" % old, new, swapped)
    if run("opt", "-passes=verify", "-disable-output", source=swapped).returncode == 0:
        source = swapped
    # llvm-stress knows no address spaces, and AMDGPU's stack has one.
    if cpu.startswith("gfx"):
        slot = rb"\1.slot = \2, addrspace(5)\n  \1 = addrspacecast ptr addrspace(5) \1.slot to ptr"
        source = re.sub(rb"(%\w+) = (alloca .*)", slot, source)
    return source


def outcome(seed: int, cpu: str) -> str:
    """`compiled`, `refused`, or what went wrong."""
    target = [f"-mtriple={TARGETS[cpu]}", f"-mcpu={cpu}"]
    legalize = [*opt_with_plugin(), "-passes=gpu-legalize", *target]
    try:
        lowering = run(*legalize, source=module(seed, cpu))
        if lowering.returncode == 1 and REFUSAL.search(lowering.stderr):
            return "refused"
        output_of(run("llc", *target, "-o", os.devnull, source=output_of(lowering)))
    except Failure as failure:
        return f"seed {seed} on {cpu}: {failure}"
    return "compiled"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many modules")
    arguments = parser.parse_args()
    jobs = product(range(arguments.first, arguments.first + arguments.count), TARGETS)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = Counter(pool.map(lambda job: outcome(*job), jobs))
    compiled, refused = (outcomes.pop(name, 0) for name in ("compiled", "refused"))
    print(
        *outcomes,
        f"{compiled} compiled, {refused} refused, {len(outcomes)} failures",
        sep="\n",
    )
    return 1 if outcomes else 0


if __name__ == "__main__":
    sys.exit(main())
