"""What is stored in an alloca of run-time size can be read back, on AMDGPU."""

import numpy as np
import pytest
from checks import amd_only
from harness import device, toolchain
from suites.dynamic_allocas import PROGRAMS

pytestmark = [
    amd_only("uses its intrinsics"),
    pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value),
]
THREADS = range(device.BLOCK)


def run(program, kernel, *arguments):
    if toolchain.llvm_major() < 20:
        pytest.skip("this LLVM has no alloca of run-time size")
    out = device.upload(np.zeros(device.BLOCK, np.uint64))
    device.launch(program, kernel, device.BLOCK, out, *arguments)
    return device.download(out).view(np.uint64).tolist()


def test_each_thread_has_a_size_of_its_own(program):
    expected = [n + (n + n % 5) + 1000 for n in THREADS]
    assert run(program, "size_of_each_thread") == expected


def test_restoring_the_stack_frees_the_array_and_nothing_else(program):
    turns = 1000
    expected = [sum(range(n, n + turns)) for n in THREADS]
    assert run(program, "freed_in_each_turn", np.uint32(turns)) == expected
