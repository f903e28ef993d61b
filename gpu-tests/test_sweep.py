"""All 2^32 floats and pairs of 16-bit values, 2^32 pairs of floats, and many doubles."""

import numpy as np
import pytest
from checks import nvidia_only
from harness import cuda, device, operations, samples
from harness.functions import BUILT_IN
from harness.types import DOUBLE, FLOAT
from suites import portable
from suites.math_accuracy import BY_KIND, run
from suites.math_sweep import JUDGES, SWEPT, judge

CHUNK = 1 << 27

pytestmark = nvidia_only("needs nvcc, and a real GPU's speed")


def partners(function, x, chunk):
    """A second float for each x: any pattern, then one that makes a hard case."""
    cupy = cuda.cupy()
    random = cupy.random.default_rng(chunk)
    spread = random.random(CHUNK, cupy.float32) * 2 - 1
    if function.name == "pow":
        hard = spread * 150 / cupy.log2(abs(x.view(cupy.float32)))
    else:
        hard = x.view(cupy.float32) * spread ** (5 if function.row.is_exact else 1) * 2
    anything = random.integers(0, 1 << 32, CHUNK, cupy.uint32)
    return cupy.where(
        anything % 4 == 0, anything >> 2 | anything << 28, hard.view(cupy.uint32)
    )


def operands(function, fmt, chunk):
    cupy = cuda.cupy()
    patterns = cupy.arange(CHUNK, dtype=cupy.uint32) + np.uint32(chunk * CHUNK)
    if fmt is not FLOAT:
        return [(patterns >> 16).astype(cupy.uint16), patterns.astype(cupy.uint16)]
    if len(function.ranges) == 2:
        return [patterns, partners(function, patterns, chunk)]
    return [patterns]


def sweep(program, function, fmt):
    """The worst error, and the operands and result at which it occurs."""
    cupy, count = cuda.cupy(), np.uint32(CHUNK)
    kernel = f"map_{operations.math(function, fmt).name}"
    judging = f"map_{judge(function, fmt).name}"
    worst = (0.0, [])
    for chunk in range((1 << 32) // CHUNK):
        inputs = operands(function, fmt, chunk)
        results = cupy.zeros_like(inputs[0])
        errors = cupy.full(CHUNK, np.inf, np.float32)
        device.launch(program, kernel, CHUNK, results, *inputs, count)
        device.launch(JUDGES, judging, CHUNK, errors, *inputs, results, count)
        if (error := float(errors.max())) > worst[0]:
            at = int(errors.argmax())
            worst = (error, [hex(int(column[at])) for column in (*inputs, results)])
    return worst


@pytest.mark.parametrize(
    ("function", "fmt"), SWEPT, ids=[f"{f.name}-{fmt.ir}" for f, fmt in SWEPT]
)
def test_is_within_its_bound(function, fmt, record_property):
    error, where = sweep(BY_KIND["scalar", fmt], function, fmt)
    record_property("worst error", error)
    if fmt is FLOAT:
        record_property("nvcc's", sweep(BY_KIND["nvcc", fmt], function, fmt)[0])
    bound = 0 if function.row.is_exact else function.bound(fmt)
    assert error <= bound, f"operands and result: {where}"


@pytest.mark.parametrize(
    ("function", "fmt"), SWEPT, ids=[f"{f.name}-{fmt.ir}" for f, fmt in SWEPT]
)
def test_portable_is_within_its_bound(function, fmt, record_property):
    error, where = sweep(portable.SCALARS[fmt], function, fmt)
    record_property("worst error", error)
    bound = 0 if function.row.is_exact else function.portable_bound(fmt)
    assert error <= bound, f"operands and result: {where}"


@pytest.mark.parametrize(
    "function", [f for f, fmt in BUILT_IN if fmt is DOUBLE], ids=lambda f: f.name
)
def test_many_doubles_are_within_their_bound(function, record_property):
    inputs = samples.inputs(function, DOUBLE, 1 << 20)
    op = operations.math(function, DOUBLE)
    results = {
        "worst error": run("scalar", function, DOUBLE, inputs),
        "portable": device.apply(portable.SCALARS[DOUBLE], op, *inputs)[0],
        "nvcc's": run("nvcc", function, DOUBLE, inputs),
    }
    all_errors = function.errors(DOUBLE, np.stack([*results.values()]), *inputs)
    for name, errors in zip(results, all_errors, strict=True):
        record_property(name, float(errors.max()))
    ours = all_errors[:2].max(axis=0)
    worst = [float(DOUBLE.decode(column[[ours.argmax()]])[0]) for column in inputs]
    assert ours.max() <= function.bound(DOUBLE), f"operands: {worst}"
