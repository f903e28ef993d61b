"""All 2^32 floats, all 2^32 pairs of 16-bit values, and 2^32 pairs of floats."""

import numpy as np
import pytest
from harness import device, operations
from harness.types import FLOAT
from suites.math_accuracy import BY_KIND
from suites.math_sweep import JUDGES, SWEPT, judge

CHUNK = 1 << 27


def partners(function, x, chunk):
    """A second float for each x: any pattern, then one that makes a hard case."""
    cupy = device.cupy()
    random = cupy.random.default_rng(chunk)
    spread = random.random(CHUNK, cupy.float32) * 2 - 1
    if function.name == "pow":
        hard = spread * 150 / cupy.log2(abs(x.view(cupy.float32)))
    else:
        hard = (
            x.view(cupy.float32) * spread ** (5 if function.name == "frem" else 1) * 2
        )
    anything = random.integers(0, 1 << 32, CHUNK, cupy.uint32)
    return cupy.where(
        anything % 4 == 0, anything >> 2 | anything << 28, hard.view(cupy.uint32)
    )


def operands(function, fmt, chunk):
    cupy = device.cupy()
    patterns = cupy.arange(CHUNK, dtype=cupy.uint32) + np.uint32(chunk * CHUNK)
    if fmt is not FLOAT:
        return [(patterns >> 16).astype(cupy.uint16), patterns.astype(cupy.uint16)]
    if len(function.ranges) == 2:
        return [patterns, partners(function, patterns, chunk)]
    return [patterns]


@pytest.mark.parametrize(
    ("function", "fmt"), SWEPT, ids=[f"{f.name}-{fmt.ir}" for f, fmt in SWEPT]
)
def test_is_within_its_bound(function, fmt, record_property):
    cupy, count = device.cupy(), np.uint32(CHUNK)
    kernel, judging = (
        f"map_{make(function, fmt).name}" for make in (operations.math, judge)
    )
    worst = (0.0, [])
    for chunk in range((1 << 32) // CHUNK):
        inputs = operands(function, fmt, chunk)
        results, errors = (
            cupy.zeros_like(inputs[0]),
            cupy.full(CHUNK, np.inf, np.float32),
        )
        device.launch(BY_KIND["scalar", fmt], kernel, CHUNK, results, *inputs, count)
        device.launch(JUDGES, judging, CHUNK, errors, *inputs, results, count)
        if (error := float(errors.max())) > worst[0]:
            at = int(errors.argmax())
            worst = (error, [hex(int(column[at])) for column in (*inputs, results)])
    record_property("worst error", worst[0])
    bound = 0 if function.name == "frem" else function.bound(fmt)
    assert worst[0] <= bound, f"operands and result: {worst[1]}"
