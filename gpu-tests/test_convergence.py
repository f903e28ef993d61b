"""All threads take part in a vote or a barrier, even one in a plain helper."""

import numpy as np
from harness import device
from harness.target import TARGET
from suites.convergence import PROGRAM


def run(kernel, dtype, *arguments):
    out = device.allocate(device.BLOCK * np.dtype(dtype).itemsize)
    device.launch(PROGRAM, kernel, device.BLOCK, out, device.allocate(4), *arguments)
    return set(device.download(out).view(dtype).tolist())


def test_all_lanes_are_active():
    assert run("store_active_lanes", np.uint64) == {2**TARGET.wave_size - 1}


def test_barrier_precedes_every_read():
    last, number = np.uint32(device.BLOCK - 1), np.uint32(0x1234_5678)
    assert run("broadcast", np.uint32, last, number) == {number}
