"""A copy or a fill writes the bytes that NumPy does, and no others."""

import numpy as np
import pytest
from harness import device
from harness.retarget import BLOCK
from suites.copies import LANES, LONG, PROGRAM, SLAB, TRANSFERS

CASES = 30 * LANES


def cases_of(transfer, random):
    """A third of the offsets are aligned to 16 bytes, and a third to 4."""
    steps = np.maximum(np.resize([16, 4, 1], CASES)[:, None], transfer.alignments)
    offsets = random.integers(0, SLAB - LONG, (CASES, 2)) // steps * steps
    sizes = np.arange(CASES) // 3
    sizes[-30:] = random.integers(0, LONG, 30)
    if transfer.size:
        sizes[:] = transfer.size
    fills = random.integers(0, 1 << 16, CASES)
    return np.column_stack([offsets, sizes, fills]).astype(np.uint32)


@pytest.mark.parametrize("transfer", TRANSFERS, ids=lambda transfer: transfer.name)
def test_writes_exactly_its_range(transfer):
    random = np.random.default_rng(1)
    before, other = random.integers(0, 256, (2, CASES, SLAB), np.uint8)
    cases = cases_of(transfer, random)
    buffers = [device.upload(array.ravel()) for array in (before, other, cases)]
    device.launch(PROGRAM, transfer.name, CASES // LANES * BLOCK, *buffers)

    expected, read = before.copy(), other if transfer.function == "memcpy" else before
    for index, (to, source, size, fill) in enumerate(cases):
        copied = read[index, source : source + size]
        is_fill = transfer.function == "memset"
        expected[index, to : to + size] = fill % 256 if is_fill else copied
    np.testing.assert_array_equal(device.download(buffers[0]), expected.ravel())
