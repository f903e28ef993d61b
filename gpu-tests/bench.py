#!/usr/bin/env python3
"""Runs the suites' benchmarks on the GPU and prints Markdown tables."""

import argparse
import os
import statistics
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import suites
from harness import cuda, function_report
from harness.benchmark import Benchmark
from harness.cubin import sass_sizes
from harness.target import TARGET
from harness.toolchain import ToolError, run_tool

HEADER = """\
| Kernel | Speed | Time (ms) | Error | SASS | Local bytes |
|---|--:|--:|--:|--:|--:|"""


def report(group: str, benchmarks: list[Benchmark]) -> dict[str, float]:
    print(f"\n### {group}\n\n{HEADER}")
    speeds = {}
    for benchmark in benchmarks:
        ours, baseline = benchmark.measure()
        speeds[benchmark.name] = baseline.seconds / ours.seconds
        print(
            f"| {benchmark.name} | {speeds[benchmark.name]:.2f}x "
            f"| {ours.seconds * 1000:.3f} / {baseline.seconds * 1000:.3f} "
            f"| {ours.error:.3g} / {baseline.error:.3g} "
            f"| {ours.sass} / {baseline.sass} "
            f"| {ours.local_bytes} / {baseline.local_bytes} |",
            flush=True,
        )
    slowest = min(speeds, key=speeds.__getitem__)
    print(
        f"\nGeometric mean of {len(speeds)}: "
        f"{statistics.geometric_mean(speeds.values()):.2f}x. "
        f"Slowest: {slowest}, {speeds[slowest]:.2f}x."
    )
    return speeds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="*", help=f"of: {', '.join(suites.NAMES)}")
    parser.add_argument("-k", default="", help="only kernels whose name holds this")
    parser.add_argument(
        "--chart", type=Path, help="draw the functions' speeds into this SVG file"
    )
    arguments = parser.parse_args()
    chosen = [s for s in suites.load(arguments.suite) if hasattr(s, "BENCHMARKS")]
    groups: dict[str, list[Benchmark]] = {}
    for benchmark in (b for suite in chosen for b in suite.BENCHMARKS):
        if arguments.k in benchmark.name:
            groups.setdefault(benchmark.group, []).append(benchmark)
    if not groups:
        raise SystemExit("error: no benchmark matches")
    if TARGET.is_amd:
        raise SystemExit("error: an emulated device cannot be timed")
    if reason := cuda.missing_gpu():
        raise SystemExit(f"error: {reason}")
    try:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(sass_sizes, {p for suite in chosen for p in suite.PROGRAMS}))
        print(f"{cuda.card()}; {run_tool('nvcc', '--version').splitlines()[-2]}")
        print("Each pair of figures is ours / the baseline's.")
        speeds: dict[str, float] = {}
        for group, benchmarks in groups.items():
            speeds |= report(group, benchmarks)
    except ToolError as error:
        raise SystemExit(f"error: {error}") from error
    if table := function_report.table(speeds):
        print(f"\n### By function\n\n{table}")
    if arguments.chart:
        function_report.draw(speeds, cuda.card(), arguments.chart)


if __name__ == "__main__":
    main()
