"""The faults of OCML that the other tests excuse. Each must still be there."""

import os
from pathlib import Path

import pytest
from checks import amd_only
from harness import device, ocml, reference
from harness.functions import ROWS
from suites.c_library import REAL, REAL_PROGRAM

# Code object version 6 came with ROCm 6.
ROCM = Path(os.environ.get("GPUPASSES_ROCM_BITCODE", ""))
IS_ROCM_5 = (ROCM / "ocml.bc").exists() and not any(ROCM.glob("oclc_abi_version_6*"))
CASES = [
    (name, fault.formats[-1], fault.example)
    for fault in ocml.FAULTS
    for name in fault.functions
]


@amd_only("about its library")
@pytest.mark.xfail(reason="a fault of OCML", raises=AssertionError, strict=IS_ROCM_5)
@pytest.mark.parametrize(("name", "fmt", "x"), CASES, ids=[case[0] for case in CASES])
def test_example_is_within_the_documented_bound(name, fmt, x):
    operand = fmt.encode([x])
    results = device.apply(REAL_PROGRAM, REAL[name, fmt], operand)
    expected = reference.exact(ROWS[name], [fmt.decode(operand)])
    for got, exact in zip(results, expected, strict=True):
        assert fmt.errors(got, exact)[0] <= ocml.bound(name)
