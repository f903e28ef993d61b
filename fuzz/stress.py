#!/usr/bin/env python3
"""Sends llvm-stress modules through gpu-legalize and llc. Each must compile or be refused."""

import argparse
import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import product

TARGETS = {"sm_90": "nvptx64-nvidia-cuda", "gfx90a": "amdgcn-amd-amdhsa"}
# llvm-stress has only the common types. These swaps keep their order by size, and are dropped
# where a bit cast or a constant no longer fits.
SWAPS = [[], [(b"i64", b"i128")], [(b"i16", b"i24"), (b"i64", b"i65")]]
PATIENCE_S = 120


def run(
    command: list[str], source: bytes = b""
) -> "subprocess.CompletedProcess[bytes]":
    environment = {**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"}
    return subprocess.run(
        command,
        input=source,
        capture_output=True,
        check=False,
        env=environment,
        timeout=PATIENCE_S,
    )


def outcome(seed: int, cpu: str) -> str:
    swaps = SWAPS[seed % len(SWAPS)]
    generate = ["llvm-stress", f"-seed={seed}", "-size=60"]
    source = subprocess.check_output(generate)
    for old, new in swaps:
        source = re.sub(rb"\b%b\b" % old, new, source)
    if run(["opt", "-passes=verify", "-disable-output"], source).returncode != 0:
        source = subprocess.check_output(generate)
    target = [f"-mtriple={TARGETS[cpu]}", f"-mcpu={cpu}"]
    # llvm-stress knows no address spaces, and AMDGPU's stack has one.
    if cpu.startswith("gfx"):
        slot = rb"\1.slot = \2, addrspace(5)\n  \1 = addrspacecast ptr addrspace(5) \1.slot to ptr"
        source = re.sub(rb"(%\w+) = (alloca .*)", slot, source)
    load = f"-load-pass-plugin={os.environ['GPUPASSES_PLUGIN']}"
    try:
        step = run(["opt", load, "-passes=gpu-legalize", *target], source)
        if step.returncode == 1 and re.search(
            rb"gpu-[a-z-]+: (?!internal error)", step.stderr
        ):
            return "refused"
        if step.returncode == 0:
            step = run(["llc", *target, "-o", os.devnull], step.stdout)
    except subprocess.TimeoutExpired as timeout:
        return f"seed {seed} on {cpu}: {timeout.cmd[0]} hangs"
    if step.returncode == 0:
        return "compiled"
    return f"seed {seed} on {cpu}: {step.args[0]}: {step.stderr.decode()[:160]!r}"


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
