#!/usr/bin/env python3
"""Counts the remarks of each optimization pass over generated programs, and fails if one has none."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import launch
from batch import Batch
from differential import ROTATION
from idioms import IdiomProgram
from processes import llvm_major, opt_with_plugin, output_of, run

SOURCES = Path(__file__).resolve().parents[1] / "passes/src/optimize"


def remarks_on(module: str, passes: str, processor: str) -> Counter[str]:
    options = [
        f"-passes={passes}",
        f"-mcpu={processor}",
        "-pass-remarks-output=-",
        "-disable-output",
    ]
    remarks = output_of(
        run(*opt_with_plugin(), *options, source=module.encode())
    ).decode()
    return Counter(re.findall(r"^--- !Passed\nPass: +(\S+)", remarks, re.MULTILINE))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    seeds = range(parser.parse_args().count)
    batch = Batch([IdiomProgram(seed, llvm_major()) for seed in seeds])
    counts: Counter[str] = Counter()
    for kind, passes in ROTATION:
        if kind is IdiomProgram:
            counts += remarks_on(launch.for_nvptx(batch), passes, "sm_90")
            counts += remarks_on(launch.for_amdgpu(batch), passes, "gfx90a")
    sources = "".join(file.read_text() for file in SOURCES.rglob("*.rs"))
    names = sorted(re.findall(r'name: c"(.+)"', sources))
    print(*(f"{name}: {counts[name]}" for name in names), sep="\n")
    return 0 if names and all(counts[name] for name in names) else 1


if __name__ == "__main__":
    sys.exit(main())
