"""Under `portable`, a GPU gives the host's bits, however the call is written and built."""

import numpy as np
import pytest
from checks import assert_none, assert_same, wide_formats
from harness import device, operations, samples
from harness.functions import ROWS
from harness.portable import on_host
from suites import portable
from suites.portable import CASES, INTRINSIC_CASES, LANES, OTHER_FORMS, SCALARS


def each(cases):
    ids = [f"{function.name}-{fmt.ir}" for function, fmt in cases]
    return pytest.mark.parametrize(("function", "fmt"), cases, ids=ids)


def run(program, op, fmt, inputs):
    return device.apply(program, op, *inputs)[0].view(fmt.storage)


@each(CASES)
def test_equals_the_host_and_is_within_its_bound(function, fmt, record_property):
    inputs, op = samples.inputs(function, fmt), operations.math(function, fmt)
    expected = on_host(function.row, fmt, inputs)
    for programs in (SCALARS, portable.UNOPTIMIZED):
        assert_same(fmt, run(programs[fmt], op, fmt, inputs), expected, *inputs)
    if function.portable_bound(fmt) == 0.5:
        assert_same(fmt, expected, fmt.encode(function.exact(fmt, *inputs)), *inputs)
    else:
        errors = function.errors(fmt, expected, *inputs)
        record_property("worst error", float(errors.max()))
        assert_none(errors > function.portable_bound(fmt), *inputs, expected, fmt=fmt)


@each(INTRINSIC_CASES)
def test_vectors_under_fast_math_equal_the_host(function, fmt):
    inputs = samples.inputs(function, fmt)
    op = operations.math(function, fmt, LANES, portable.FAST)
    got = run(OTHER_FORMS[fmt], op, fmt, inputs)
    assert_same(fmt, got, on_host(function.row, fmt, inputs), *inputs)


@each(INTRINSIC_CASES)
def test_constants_equal_the_host(function, fmt):
    inputs = portable.constants(function, fmt)
    got = run(OTHER_FORMS[fmt], portable.of_constants(function, fmt), fmt, inputs)
    assert_same(fmt, got, on_host(function.row, fmt, inputs), *inputs)


def ordinary(row, op, fmt):
    random = np.random.default_rng(3)
    columns = (random.uniform(*limits, samples.RANDOM) for limits in row.ranges)
    return [
        fmt.encode(column) if ty is fmt else np.rint(column).astype(np.int32)
        for ty, column in zip(op.operands, columns, strict=True)
    ]


@wide_formats
@pytest.mark.parametrize("name", ["powi", "jn", "yn"])
def test_function_of_an_integer_equals_the_host(name, fmt):
    op = portable.WITH_ORDER[name, fmt]
    inputs = ordinary(ROWS[name], op, fmt)
    for programs in (SCALARS, portable.UNOPTIMIZED):
        got = run(programs[fmt], op, fmt, inputs)
        assert_same(fmt, got, on_host(ROWS[name], fmt, inputs))


@wide_formats
def test_knowing_an_exponent_changes_nothing(fmt):
    op = portable.known_power(fmt)
    bases, powers = ordinary(ROWS["powi"], op, fmt)
    inputs = [bases, np.full_like(powers, portable.KNOWN_POWER)]
    got = run(OTHER_FORMS[fmt], op, fmt, inputs)
    assert_same(fmt, got, on_host(ROWS["powi"], fmt, inputs), bases)
