"""The values of the kernels that need a fix for AMDGPU."""

import numpy as np
import pytest
from checks import amd_only
from harness import device
from harness.target import TARGET
from suites.amdgpu import PROGRAMS

pytestmark = [
    amd_only("uses its intrinsics"),
    pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value),
]
THREADS = range(device.BLOCK)
WAVE = TARGET.wave_size


def run(program, kernel, *arguments, blocks=1):
    """What each thread of the last block stored, or 0."""
    out = device.upload(np.zeros(device.BLOCK, np.uint64))
    device.launch(program, kernel, blocks * device.BLOCK, out, *arguments)
    return words(out)


def words(buffer):
    return device.download(buffer).view(np.uint64).tolist()


@pytest.mark.parametrize("kernel", ["ballot_by_wave_size", "ballot_of_64_bits"])
def test_ballot_of_even_lanes(program, kernel):
    expected = {32: 0x55555555, 64: 0x5555555555555555}[WAVE]
    assert set(run(program, kernel)) == {expected}


def test_32_bit_ballot_has_the_first_32_lanes(program):
    def votes(first):
        return sum(1 << lane for lane in range(32) if (first + lane) % 3 == 0)

    assert run(program, "ballot_of_32_bits") == [votes(n - n % WAVE) for n in THREADS]


def test_ballot_in_a_branch_has_the_active_lanes(program):
    mask = 0x1111111111111111 % 2**WAVE
    assert run(program, "ballot_in_a_branch") == [mask, 0, 0, 0] * (device.BLOCK // 4)


def test_folded_wave_size_is_the_one_that_runs(program):
    assert run(program, "lane_and_size") == [WAVE << 32 | n % WAVE for n in THREADS]


def test_alloca_in_the_generic_address_space(program):
    assert run(program, "generic_alloca") == [n % 100 * n for n in THREADS]


def test_negative_offset_from_a_stack_slot(program):
    assert run(program, "address_before_an_array") == [n % 100 * 1001 for n in THREADS]


def test_64_bit_atomic_on_stack_or_global_memory(program):
    total, half = device.upload(np.zeros(1, np.uint64)), device.BLOCK // 2
    assert run(program, "atomic_on_either_memory", total) == [2**32 + 5, 5] * half
    assert words(total) == [half << 32]


def test_atomics_with_foreign_scopes(program):
    total = device.upload(np.zeros(1, np.uint64))
    assert sorted(run(program, "foreign_scopes", total, blocks=3)) == list(THREADS)
    assert words(total) == [3 * device.BLOCK * 0x1_0001_0001]


@pytest.mark.parametrize(("x", "result"), [(-0.75, -2.0), (0.53125, 2.0)])
def test_sign_of_a_narrowed_double(program, x, result):
    found = run(program, "sign_of_double", np.float64(x))
    assert set(np.array(found, np.uint64).view(np.float64)) == {result}


def test_narrowing_of_uniform_values(program):
    arguments = np.float32(6), np.float32(4), np.float64(-7)
    found = run(program, "narrow_uniform_values", *arguments)
    assert set(np.array(found, np.uint16).view(np.float16)) == {-1.5}


def test_unsigned_division_of_sign_extended_numbers(program):
    found = run(program, "divide_sign_extended", np.int16(-1), np.int16(3))
    assert set(found) == {0x55555555}


def test_division_of_a_rounded_constant(program):
    found = run(program, "divide_rounded_constant", np.uint8(1))
    assert set(found) == {(2**64 - 2) % 1000}


def test_exported_local_variable(program):
    assert set(run(program, "read_exported")) == {77}


def test_supplied_abort_traps(program):
    assert set(run(program, "abort_if", np.int32(0))) == {1}
    with pytest.raises(Exception, match="the kernel has trapped"):
        run(program, "abort_if", np.int32(1))


def test_uniform_lanes_of_halves_reach_another_block(program):
    got = run(program, "uniform_lanes", np.float32(1), np.int32(0x4400))
    assert got == [0x4200_4400_3C00] * 2 + [0x4200_3C00_3C00] * (device.BLOCK - 2)
