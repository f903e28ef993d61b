"""Each function of `harness.functions`, against long doubles on the host."""

import numpy as np
import pytest
from checks import (
    all_formats,
    assert_none,
    assert_same,
    is_absolutely_close,
    nvidia_only,
    wide_formats,
)
from harness import samples
from harness.functions import C_FUNCTIONS, FUNCTIONS, TRANSCENDENTAL, library_bound
from harness.kernels import TABLE_SIZE
from harness.target import TARGET
from harness.types import DOUBLE, HALF
from suites.math_accuracy import LANES, LIBRARY, LOOSE, run


def functions(values):
    return pytest.mark.parametrize("function", values, ids=lambda f: f.name)


def in_their_formats(values):
    cases = [(function, fmt) for function in values for fmt in function.formats]
    ids = [f"{function.name}-{fmt.ir}" for function, fmt in cases]
    return pytest.mark.parametrize(("function", "fmt"), cases, ids=ids)


@in_their_formats([*FUNCTIONS.values(), *C_FUNCTIONS])
@pytest.mark.parametrize("kind", ["scalar", "legalized"])
def test_is_within_its_bound(kind, function, fmt, record_property):
    inputs = samples.specified(function, fmt)
    got, exact = run(kind, function, fmt, inputs), function.exact(fmt, *inputs)
    errors = function.errors(fmt, got, *inputs)
    record_property("worst error", float(errors.max()))
    if function.bound(fmt) == 0.5:
        wrong = fmt.differ(got, fmt.encode(exact))
        if (function.name, fmt) == ("sqrt", DOUBLE):
            # The reference is rounded itself, and may land on a tie that is none.
            wrong = errors > 0.5
    else:
        wrong = errors > function.bound(fmt)
        if TARGET.is_amd and function.row.is_absolute_near_zeros:
            wrong &= ~is_absolutely_close(fmt, got, exact)
    assert_none(wrong, *inputs, got, fmt=fmt)


@nvidia_only("compares with nvcc")
@wide_formats
@functions(LIBRARY)
def test_vendor_mode_equals_nvcc(function, fmt):
    inputs = samples.inputs(function, fmt)
    ours, nvcc = (run(kind, function, fmt, inputs) for kind in ("vendor", "nvcc"))
    wrong = fmt.differ(ours, nvcc)
    if (function.name, fmt) == ("pow", DOUBLE):
        # nvcc fuses some of libdevice's sums here, and LLVM does not.
        wrong &= fmt.errors(ours, function.exact(fmt, *inputs)) > library_bound(
            function.row, fmt
        )
    assert_none(wrong, *inputs, ours, nvcc, fmt=fmt)


@all_formats
@functions(FUNCTIONS.values())
def test_vector_lanes_equal_scalars(function, fmt):
    inputs = [
        np.resize(c, c.size // LANES * LANES) for c in samples.specified(function, fmt)
    ]
    scalars = run("scalar", function, fmt, inputs)
    lanes = run("vector", function, fmt, inputs, LANES)
    assert_same(fmt, lanes, scalars, *inputs)


@all_formats
@functions(LIBRARY)
def test_contraction_and_reassociation_change_nothing(function, fmt):
    inputs = samples.inputs(function, fmt)
    strict = run("scalar", function, fmt, inputs)
    loose = run("flagged", function, fmt, inputs, flags=LOOSE)
    assert_same(fmt, loose, strict, *inputs)


@all_formats
@functions(TRANSCENDENTAL)
@pytest.mark.parametrize("lanes", [1, LANES])
def test_afn_is_close_on_the_ordinary_range(function, fmt, lanes):
    inputs = samples.ordinary(function, fmt)
    got = fmt.decode(run("flagged", function, fmt, inputs, lanes, "afn"))
    exact = function.exact(fmt, *inputs)
    # The hardware's errors are absolute near a zero, and tan magnifies them near a pole.
    scale = 1 + (exact**2 if function.name == "tan" else np.abs(exact))
    # AMDGPU scales the operand in `half`, and a larger operand loses more by that.
    lost_bits = 4 if TARGET.is_amd and fmt is HALF else 2
    allowed = scale * max(2.0 ** (lost_bits - fmt.precision), 2e-5)
    assert got.size == TABLE_SIZE
    assert np.all(np.abs(got - exact) <= allowed)


@wide_formats
@pytest.mark.parametrize("kind", ["scalar", "vendor"])
def test_frem_of_a_large_quotient(kind, fmt):
    inputs = fmt.encode([1e10]), fmt.encode([3])
    assert fmt.decode(run(kind, FUNCTIONS["frem"], fmt, inputs)) == [1]


@nvidia_only("OCML does not promise it")
@all_formats
@pytest.mark.parametrize(
    ("name", "operands", "result"),
    [
        ("cos", [0], 1),
        ("sin", [np.pi / 2], 1),
        ("acos", [1], 0),
        ("cosh", [0], 1),
        ("exp2", [5], 32),
        ("log10", [100], 2),
        ("tanh", [50], 1),
        ("log", [1], 0),
        ("log2", [8], 3),
        ("pow", [3, 2], 9),
        ("pow", [-2, 5], -32),
        ("pow", [10, 2], 100),
        ("pow", [49, 0.5], 7),
    ],
)
def test_familiar_values_are_exact(name, operands, result, fmt):
    inputs = [fmt.encode([operand]) for operand in operands]
    assert run("scalar", FUNCTIONS[name], fmt, inputs) == fmt.encode([result])
