"""The values of the kernels that stock LLVM miscompiles or cannot build."""

import numpy as np
import pytest
from harness import device
from harness.target import TARGET
from suites.repairs import PROGRAMS

pytestmark = pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value)


def run(program, kernel, data, *arguments, threads=1):
    """Passes a copy of `data` as the first argument, and returns what became of it."""
    buffer = device.upload(data)
    device.launch(program, kernel, threads, buffer, *arguments)
    return device.download(buffer).view(data.dtype)


def test_globals(program):
    found = run(program, "read_globals", np.zeros(160, np.uint8)).reshape(-1, 16)
    assert [int.from_bytes(row.tobytes(), "little") for row in found] == [
        0x3E00,
        0xC020,
        1,
        70000,
        2**64 + 2,
        165,
        0x0003_0002_0001,
        9,
        0x3FFF << 112 | 7,
        42,
    ]


@pytest.mark.parametrize(
    "name", ["first_name", "second.name" if TARGET.is_amd else "second_$_name"]
)
def test_aliased_kernel_with_host_habits(program, name):
    assert run(program, name, np.zeros(1, np.uint64)).tolist() == [0x7_0000_0003]


def test_odd_parameters(program):
    # Sixteen bytes by value, with set bits in the padding like the others.
    wide = np.array([6, 0xFF], np.uint64).view(np.complex128)[0]
    arguments = (
        np.uint8(0xAD),
        np.uint32(0xFF012345),
        np.uint8(0x20),
        wide,
        np.uint8(77),
    )
    found = run(program, "odd_parameters", np.zeros(5, np.int64), *arguments)
    assert found.tolist() == [-3, 0x012345, 1, 3 - 2**63, 77]


def test_atomics_on_stack_and_global_memory(program):
    threads = 64 * device.BLOCK
    found = run(program, "count", np.zeros(2, np.int32), threads=threads)
    assert found.tolist() == [5 * threads, threads]


@pytest.mark.parametrize("x", [0.0, 0.5, 1.0, 1.5])
def test_bool_conversions(program, x):
    arguments = np.float32(x), np.uint8(x)
    found = run(program, "convert_bools", np.full(3, 7, np.uint16), *arguments)
    assert found.tolist() == ([1, 1, 0xBF80] if x >= 1 else [0, 0, 0])


@pytest.mark.parametrize("to", [0, 19, 20, 21, 59, 60])
def test_overlapping_copy(program, to):
    data = np.arange(100, dtype=np.int32)
    found = run(program, "copy_overlapping", data, np.int32(20), np.int32(to))
    data[to : to + 40] = range(20, 60)
    assert found.tolist() == data.tolist()


def test_copy_whose_source_changes(program):
    found = run(program, "swap_blocks", np.arange(80, dtype=np.int32))
    assert found.tolist() == [*range(40, 80), *range(40)]


def test_memmove_between_address_spaces(program):
    data = np.arange(200, dtype=np.uint8)
    arguments = device.upload(data), np.int64(200)
    found = run(program, "move_through_shared", np.zeros_like(data), *arguments)
    assert found.tolist() == data.tolist()


def test_lock_orders_what_it_guards(program):
    blocks, lock = 2000, device.upload(np.zeros(1, np.int32))
    arguments = "count_under_lock", np.zeros(1, np.int32), lock
    assert run(program, *arguments, threads=blocks * device.BLOCK).tolist() == [blocks]


def test_odd_store_in_a_kernel_for_another_target(program):
    found = run(program, "store_odd", np.full(32, 0x42, np.uint8), np.int64(-5))
    assert int.from_bytes(found[:17].tobytes(), "little") % 2**129 == 2**129 - 5
    assert set(found[17:].tolist()) == {0x42}
