#!/usr/bin/env python3
"""Compiles the suites' kernels into gpu-tests/build. Needs LLVM, and no GPU."""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor

import suites
from harness import catalogue
from harness.toolchain import ToolError, build


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="*", help=f"of: {', '.join(suites.NAMES)}")
    chosen = suites.load(parser.parse_args().suite)
    programs = {program for suite in chosen for program in suite.PROGRAMS}
    programs = {program for program in programs if program.suits_target}
    catalogue.save()
    try:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(build, programs))
    except ToolError as error:
        raise SystemExit(f"error: {error}") from error
    print(f"built {len(programs)} programs")


if __name__ == "__main__":
    main()
