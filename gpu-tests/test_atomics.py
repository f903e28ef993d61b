"""Contending atomics act one after the other, whatever their order."""

import numpy as np
import pytest
from harness import device
from harness.target import TARGET
from harness.types import FLOAT, Format
from suites.atomics import ATOMICS, VALUES, Atomic

THREADS, CELLS = (256, 32) if TARGET.is_amd else (1 << 13, 16)
FLOAT_OPERATIONS = {"fadd": np.add, "fsub": np.subtract, "fmax": np.fmax}


def signed(choose):
    return lambda *both: choose(*(v.view(f"i{v.itemsize}") for v in both)).view(
        both[0].dtype
    )


INTEGER_OPERATIONS = {
    "xchg": lambda old, x: x,
    "add": np.add,
    "sub": np.subtract,
    "and": np.bitwise_and,
    "nand": lambda old, x: ~(old & x),
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "min": signed(np.minimum),
    "max": signed(np.maximum),
    "umin": np.minimum,
    "umax": np.maximum,
    "uinc_wrap": lambda old, x: np.where(old >= x, np.zeros_like(old), old + 1),
    "udec_wrap": lambda old, x: np.where((old == 0) | (old > x), x, old - 1),
    "cmpxchg": lambda old, x: np.where(old == x, x + 1, old),
}


def stored(atomic, old, x):
    if isinstance(ty := atomic.ty, Format):
        return ty.encode(FLOAT_OPERATIONS[atomic.operation](*map(ty.decode, (old, x))))
    return INTEGER_OPERATIONS[atomic.operation](old, x)


def assert_serial(atomic, initial, operands):
    """Each value that a cell held is read once: by the next thread, or at the end."""
    storage = atomic.ty.storage
    cells, found = device.upload(initial), device.allocate(operands.nbytes)
    arguments = (cells, device.upload(operands), found, np.uint32(initial.size - 1))
    device.launch(VALUES, atomic.name, operands.size, *arguments)
    old, final = (device.download(buffer).view(storage) for buffer in (found, cells))
    written = np.append(stored(atomic, old, operands), initial)
    read = np.append(old, final)
    by_cell = (np.sort(v.reshape(-1, initial.size), axis=0) for v in (read, written))
    np.testing.assert_array_equal(*by_cell)


@pytest.mark.parametrize("atomic", ATOMICS, ids=lambda atomic: atomic.name)
def test_contending_atomics_are_serial(atomic):
    random, ty, count = np.random.default_rng(1), atomic.ty, THREADS + CELLS
    if isinstance(ty, Format):
        values = ty.encode(random.uniform(-4, 4, count))
    elif atomic.operation == "cmpxchg":
        values = random.integers(0, 4, count).astype(ty.storage)
    else:
        values = random.integers(0, 1 << ty.bits, count, ty.storage)
    assert_serial(atomic, values[:CELLS], values[CELLS:])


@pytest.mark.parametrize("cells", [CELLS, THREADS])
@pytest.mark.parametrize("largest_exponent", [-126, -120, -95])
def test_float_addition_keeps_subnormals(cells, largest_exponent):
    random, count = np.random.default_rng(1), THREADS + cells
    exponents = random.integers(-140, largest_exponent, count)
    zero_or_sign = random.choice([-1, 1, -1, 1, 0.0, -0.0], count)
    values = FLOAT.encode(zero_or_sign * np.ldexp(random.random(count), exponents))
    assert_serial(Atomic("fadd", FLOAT), values[:cells], values[cells:])
