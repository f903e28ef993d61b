"""What a back end would get wrong without the plugin, against independent references."""

import numpy as np
import pytest
from harness import device
from harness.retarget import BLOCK
from suites.back_ends import BATCHES

KERNELS = [
    pytest.param(
        batch.program, kernel, id=f"{kernel.operation.name}-{batch.mode.value}"
    )
    for batch in BATCHES
    for kernel in batch.kernels
]


@pytest.mark.parametrize(("program", "kernel"), KERNELS)
def test_results(program, kernel):
    op, trial = kernel.operation, kernel.trial
    results = [device.allocate(kernel.count * ty.bits // 8) for ty in op.results]
    arguments = (*results, *map(device.upload, trial.operands), np.uint32(kernel.count))
    device.launch(program, f"map_{op.name}", kernel.blocks * BLOCK, *arguments)
    assert trial.complaint([device.download(each) for each in results]) is None
