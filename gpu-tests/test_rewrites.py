"""Kernels that a stock back end cannot build compute what their IR says."""

import itertools

import numpy as np
import pytest
from harness import device
from harness.target import TARGET
from numpy.testing import assert_array_equal
from suites.rewrites import PROGRAMS, SHUFFLE_OPERAND, SHUFFLES, TABLE_LENGTH, VOTES

pytestmark = pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value)
only_on_nvidia = pytest.mark.skipif(TARGET.is_amd, reason="these are PTX's")

THREADS, WARP = device.BLOCK, 32
UNWRITTEN = device.POISON * 0x0101_0101


def random_words(limit=2**32, shape=THREADS):
    return np.random.default_rng(0).integers(limit, size=shape, dtype=np.uint32)


def run(program, kernel, inputs, *others, words=1):
    out = device.allocate(4 * words * THREADS)
    device.launch(program, kernel, THREADS, out, device.upload(inputs), *others)
    return device.download(out).view(np.uint32)


def test_switch_chooses_one_shared_buffer(program):
    x = random_words()
    expected = np.zeros((THREADS, 4), np.uint32)
    expected[np.arange(THREADS), x % 4] = x
    assert_array_equal(run(program, "switch_on_buffers", x, words=4), expected.ravel())


def test_tables_beyond_constant_memory(program):
    i = np.linspace(0, TABLE_LENGTH - 1, THREADS).astype(np.uint32)
    assert_array_equal(run(program, "read_tables", i), i * i + 3 * i)


def test_bfloats_compare_where_floats_are_flushed(program):
    least_normal = 2.0**-126
    sizes = [0, least_normal, 1, 1 + 2**-7, 3e4, 2.0**127, np.inf, np.nan]
    singles = np.array([*sizes, *np.negative(sizes)], np.float32)
    bits = (singles.view(np.uint32) >> 16).astype(np.uint16)
    pairs = np.array(list(itertools.product(bits, repeat=2)))
    a, b = (pairs.astype(np.uint32) << 16).view(np.float32).T
    expected = (a < b) + 2 * (a > b) + 4 * (a == b) + 8 * (np.isnan(a) | np.isnan(b))
    assert_array_equal(run(program, "compare_bfloats", pairs), expected)


def test_call_with_other_types_keeps_the_bytes(program):
    x = random_words()
    sums = x.view(np.uint8).reshape(-1, 2).sum(axis=1, dtype=np.uint8)
    expected = sums.astype(np.uint16).view(np.uint32)
    assert_array_equal(run(program, "call_with_other_types", x), expected)


def test_large_aggregate_is_read_before_it_is_cleared(program):
    rows = random_words(shape=(THREADS, 1100))
    source, out = device.upload(rows.ravel()), device.allocate(rows.nbytes)
    device.launch(program, "move_rows", THREADS, out, source)
    rows[:, [0, -1]] = rows[:, [-1, 0]]
    assert_array_equal(device.download(out).view(np.uint32), rows.ravel())
    assert not device.download(source).any()


def test_large_argument_is_a_copy(program):
    data = (random_words(255, 1101) + 1).astype(np.uint8)
    i = np.linspace(0, data.size - 1, THREADS).astype(np.uint32)
    got = run(program, "pass_by_value", i, device.upload(data))
    assert_array_equal(got, 2 * data[i].astype(np.uint32))


@only_on_nvidia
@pytest.mark.parametrize("mode", SHUFFLES)
def test_shuffle_without_sync(program, mode):
    x, lane = random_words().reshape(-1, WARP), np.arange(WARP)
    source = {
        "down": lane + SHUFFLE_OPERAND,
        "up": lane - SHUFFLE_OPERAND,
        "bfly": lane ^ SHUFFLE_OPERAND,
        "idx": np.full(WARP, SHUFFLE_OPERAND),
    }[mode]
    expected = np.where((source >= 0) & (source < WARP), x[:, source % WARP], ~x)
    assert_array_equal(run(program, f"shuffle_{mode}", x.ravel()), expected.ravel())


@only_on_nvidia
@pytest.mark.parametrize("mode", VOTES)
def test_vote_without_sync_counts_the_active_lanes(program, mode):
    x = random_words(3).reshape(-1, WARP)
    # In the first two warps, all lanes that take part are of one mind.
    x[0, x[0] == 0], x[1, x[1] == 1] = 1, 0
    has_no, has_yes = (x == 0).any(axis=1), (x == 1).any(axis=1)
    outcome = {
        "all": ~has_no,
        "any": has_yes,
        "uni": has_no != has_yes,
        "ballot": (x == 1) @ (1 << np.arange(WARP)),
    }[mode]
    expected = np.where(x < 2, outcome.astype(np.uint32)[:, None], np.uint32(UNWRITTEN))
    assert_array_equal(run(program, f"vote_{mode}", x.ravel()), expected.ravel())
