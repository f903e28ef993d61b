#!/usr/bin/env python3
"""Measures which processors have which intrinsics in the LLVM that LLVM_CONFIG names, and
rewrites its rows in passes/src/target/availability."""

import argparse

import sample_calls
import table
from measure import measure
from vendors import Amd, Nvidia


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for vendor in (Nvidia(), Amd()):
        intrinsics = sample_calls.intrinsics(vendor.prefix, vendor.definitions)
        table.write(vendor, {each.name: measure(vendor, each) for each in intrinsics})


if __name__ == "__main__":
    main()
