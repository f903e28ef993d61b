"""After a loop, each thread has the count of its own iterations."""

import numpy as np
import pytest
from harness import device
from suites.loop_exits import PROGRAMS


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value)
def test_each_thread_keeps_its_own_count(program):
    out = device.allocate(8 * device.BLOCK)
    device.launch(program, "digits_in_base_4", device.BLOCK, out)
    expected = [len(np.base_repr(thread, 4)) for thread in range(device.BLOCK)]
    assert device.download(out).view(np.int64).tolist() == expected
