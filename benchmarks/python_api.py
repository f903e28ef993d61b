#!/usr/bin/env python3
"""Times `gpupasses.compile` from the wheel against a command that links libLLVM.

Usage: python benchmarks/python_api.py COMMAND, with a Python that has the wheel.
"""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import gpupasses

RUNS = 200
KERNEL = """
declare float @erff(float)
define CONVENTION void @kernel(ptr addrspace(1) %data) {
  %x = load float, ptr addrspace(1) %data
  %y = call float @erff(float %x)
  store float %y, ptr addrspace(1) %data
  ret void
}
"""


def processor_seconds() -> float:
    """Of this process and of its children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(action: Callable[[], object]) -> tuple[float, float]:
    """The elapsed time and the processor time."""
    wall, processor = time.perf_counter(), processor_seconds()
    action()
    return time.perf_counter() - wall, processor_seconds() - processor


def compare(command: str, arch: str, convention: str, emit: str) -> None:
    text = KERNEL.replace("CONVENTION", convention)
    line = [command, "compile", "--arch", arch, "--emit", emit]
    ours, theirs = [], []
    for _ in range(RUNS):
        ours.append(measure(lambda: gpupasses.compile(text, arch, emit=emit)))
        theirs.append(
            measure(lambda: subprocess.check_output(line, input=text.encode()))
        )
    for index, clock in enumerate(["elapsed", "processor"]):
        api, baseline = (
            statistics.median(sample[index] for sample in samples)
            for samples in (ours, theirs)
        )
        print(
            f"{arch:7}{emit:6}{clock:10}{api * 1e3:6.1f} ms against "
            f"{baseline * 1e3:6.1f} ms: {api / baseline:.2f}x"
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare(sys.argv[1], "sm_90", "ptx_kernel", "ptx")
    compare(sys.argv[1], "gfx90a", "amdgpu_kernel", "hsaco")
