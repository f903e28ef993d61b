"""A constant -0 keeps its sign when it is packed with another 16-bit number."""

import pytest
from harness import device
from suites.constant_lanes import OPERATIONS, PROGRAMS


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value)
@pytest.mark.parametrize(
    ("form", "fmt"), OPERATIONS, ids=[op.name for op in OPERATIONS.values()]
)
def test_first_lane_is_negative_zero(form, fmt, program):
    (got,) = device.apply(program, OPERATIONS[form, fmt], fmt.encode([7, 3]))
    assert got.view(fmt.storage).tolist() == fmt.encode([-0.0, 3]).tolist()
