"""128-bit integers, against Python's."""

from random import Random

import numpy as np
import pytest
from checks import all_formats
from harness import device
from harness.samples import affordable
from suites import wide_int
from suites.wide_int import CONVERSIONS, CONVERTING, WIDTH, of_length, pack, unpack

both_signs = pytest.mark.parametrize("sign", "su")


@pytest.mark.parametrize("name", wide_int.DIVISIONS)
def test_division_is_exact_at_and_beside_multiples(name):
    random, pairs = Random(2), []
    for _ in range(affordable(50_000)):
        n, d = random.getrandbits(WIDTH), of_length((2, WIDTH - 1), random)
        n >>= random.choice([0, random.randrange(WIDTH)])
        for near in (n, n - n % d, n - n % d - 1):
            pairs.append((near, random.choice([d, d, -d])))
    operands = [pack(column) for column in zip(*pairs, strict=True)]
    got = device.apply(wide_int.DIVIDING, wide_int.DIVISIONS[name], *operands)[0]
    assert wide_int.wrong_divisions(name, got, operands) == 0


def rounded(number, precision):
    """To nearest even at `precision` bits, which a long double then holds exactly."""
    shift = max(abs(number).bit_length() - precision, 0)
    kept, dropped = divmod(abs(number), 1 << shift)
    kept += (2 * dropped, kept % 2) > (1 << shift, 0)
    return np.ldexp(np.longdouble(-kept if number < 0 else kept), shift)


@all_formats
@both_signs
def test_conversion_to_floating_point_rounds_once(fmt, sign):
    random, numbers = Random(3), [0, -1, 1 << (WIDTH - 1)]
    for _ in range(affordable(10_000)):
        tie = of_length((fmt.precision + 1,) * 2, random) | 1
        tie <<= random.randrange(WIDTH - fmt.precision)
        numbers += [tie, tie - 1, tie + 1, -tie, of_length((1, WIDTH), random)]
    operands = pack(numbers)
    exact = [rounded(n, fmt.precision) for n in unpack(operands, signed=sign == "s")]
    got = device.apply(CONVERTING, CONVERSIONS["to", fmt, sign], operands)[0]
    assert np.array_equal(got, fmt.encode(exact))


@all_formats
@both_signs
def test_conversion_from_floating_point_saturates(fmt, sign):
    random = np.random.default_rng(4)
    powers = np.exp2(
        [*random.uniform(-2, WIDTH + 2, affordable(20_000)), *range(WIDTH + 2), np.inf]
    )
    noise = random.integers(0, 1 << fmt.bits, affordable(1 << 16), fmt.storage)
    operands = np.concatenate([fmt.encode([*powers, *-powers, np.nan]), noise])
    least = -(1 << (WIDTH - 1)) if sign == "s" else 0
    reals = np.clip(np.nan_to_num(fmt.decode(operands)), -(2.0**200), 2.0**200)
    exact = [min(max(int(float(x)), least), least + (1 << WIDTH) - 1) for x in reals]
    got = device.apply(CONVERTING, CONVERSIONS["from", fmt, sign], operands)[0]
    assert unpack(got, signed=sign == "s") == exact
