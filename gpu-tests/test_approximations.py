"""Each approximation instruction keeps to the error that the routines assume of it."""

import numpy as np
import pytest
from checks import nvidia_only
from harness import cuda, device
from suites.approximations import APPROXIMATIONS, JUDGES, format_of, judge


@nvidia_only("measures its instructions")
@pytest.mark.parametrize("instruction", APPROXIMATIONS, ids=lambda i: i.ptx_mnemonic)
def test_every_operand_is_within_the_stated_error(instruction):
    cupy, total = cuda.cupy(), 1 << min(format_of(instruction).bits, 32)
    count, worst = min(total, 1 << 27), (0.0, 0)
    for first in range(0, total, count):
        patterns = cupy.arange(count, dtype=cupy.uint32) + np.uint32(first)
        shares = cupy.full(count, np.inf, np.float32)
        kernel = f"map_{judge(instruction).name}"
        device.launch(JUDGES, kernel, count, shares, patterns, np.uint32(count))
        worst = max(worst, (float(shares.max()), first + int(shares.argmax())))
    share, pattern = worst
    print(f"{instruction.ptx_mnemonic}: {share:.3f} of its bound, at {pattern:#x}")
    assert 0 < share <= 1
