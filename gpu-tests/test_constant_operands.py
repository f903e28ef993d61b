"""`pow` with a constant operand keeps the general function's bound and special cases."""

import numpy as np
import pytest
from checks import assert_none, assert_same
from harness import device, samples
from harness.functions import FUNCTIONS
from harness.types import FLOAT
from suites.constant_operands import CHECKED, POW, VALUES


@pytest.mark.parametrize("power", CHECKED, ids=lambda power: power.name)
def test_is_within_the_bound_of_pow(power, record_property):
    fmt = power.fmt
    (variable,) = samples.inputs(FUNCTIONS["log" if power.place else "exp"], fmt)
    (got,) = device.apply(VALUES, power.operation, variable)
    errors = fmt.errors(got, POW.exact(fmt, *power.both_operands(variable)))
    record_property("worst error", float(errors.max()))
    assert_none(errors > (4 if fmt is FLOAT else 2), variable, got, fmt=fmt)


@pytest.mark.parametrize("power", CHECKED, ids=lambda power: power.name)
def test_special_cases_are_exact(power):
    fmt = power.fmt
    variable = fmt.encode([0.0, -0.0, np.inf, -np.inf, np.nan, *[1, -1] * power.place])
    (got,) = device.apply(VALUES, power.operation, variable)
    expected = fmt.encode(POW.exact(fmt, *power.both_operands(variable)))
    assert_same(fmt, got, expected, variable)
