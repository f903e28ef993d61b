"""`llvm.fptrunc.round` against NumPy's roundings to an integer, at the last place."""

import numpy as np
import pytest
from checks import assert_none, ignore_numpy_warnings
from harness import device, samples
from suites.rounded_truncs import DIRECTIONS, PAIRS, PROGRAMS, conversion

TO_INTEGER = {
    "towardzero": np.trunc,
    "upward": np.ceil,
    "downward": np.floor,
    "tonearest": np.rint,
    "tonearestaway": lambda x: np.trunc(x + np.copysign(0.5, x)),
}


def inputs(wide, narrow):
    """Narrow numbers, the ties between them, the neighbours of both, and any bits."""
    random = np.random.default_rng(1)

    def patterns(fmt):
        return random.integers(0, 2**fmt.bits, samples.affordable(1 << 18), fmt.storage)

    numbers = narrow.decode(patterns(narrow))
    ties = numbers + narrow.ulp(numbers) / 2
    exact = wide.encode(np.concatenate([numbers, ties, [0.0, -0.0, np.inf, -np.inf]]))
    return np.concatenate([exact, exact + 1, exact - 1, patterns(wide)])


@ignore_numpy_warnings
@pytest.mark.parametrize("direction", DIRECTIONS)
@pytest.mark.parametrize(("wide", "narrow"), PAIRS, ids=lambda fmt: fmt.ir)
def test_rounded_trunc(wide, narrow, direction):
    given = inputs(wide, narrow)
    (got,) = device.apply(PROGRAMS[0], conversion(wide, narrow, direction), given)

    x = wide.decode(given)
    rounded = TO_INTEGER[direction](x / narrow.ulp(x)) * narrow.ulp(x)
    largest = (2 - 2.0 ** (1 - narrow.precision)) * 2.0**narrow.max_exponent
    low = -largest if direction in ("towardzero", "upward") else -np.inf
    high = largest if direction in ("towardzero", "downward") else np.inf
    expected = narrow.encode(np.where(np.isinf(x), x, np.clip(rounded, low, high)))
    assert_none(narrow.differ(got, expected), x, narrow.decode(got))
