"""The supplied memory and string functions, against the host C library's."""

import ctypes

import numpy as np
import pytest
from harness import device
from suites.runtime import CALLS, OPERATIONS, PROGRAMS, TEXT_BYTES

HOST = ctypes.CDLL(None)
C_TYPES = {"i32": ctypes.c_int, "i64": ctypes.c_size_t, "ptr": ctypes.c_void_p}
COUNT = 500


def texts(random):
    """Short enough to be joined, of few letters so that they often start alike."""
    letters = random.choice(
        np.array([1, 2, 2, 2, 2, 200], np.uint8), (COUNT, TEXT_BYTES)
    )
    letters[np.arange(COUNT), random.integers(0, TEXT_BYTES // 2, COUNT)] = 0
    return letters


def on_host(name, x, y, n):
    """Changes `x` as the function does."""
    result, arguments = CALLS[name]
    start = x.ctypes.data
    values = {"%x": start, "%x.1": start + 1, "%y": y.ctypes.data, "%n": n, "%c": n}
    function = HOST[name]
    function.restype = C_TYPES[result]
    pairs = map(str.split, arguments.split(", "))
    found = function(*(C_TYPES[ty](values[value]) for ty, value in pairs))
    if result == "ptr":
        return found - start if found else -1
    return found


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda p: p.route.value)
@pytest.mark.parametrize("name", CALLS)
def test_function_agrees_with_the_host(name, program):
    random = np.random.default_rng(1)
    x, y, n = texts(random), texts(random), random.integers(0, 8, COUNT, np.int32)
    results, changed = device.apply(program, OPERATIONS[name], x.ravel(), y.ravel(), n)
    expected = [on_host(name, *row) for row in zip(x, y, n.tolist(), strict=True)]
    # C specifies only the sign of a comparison, and of `bcmp` only whether it is 0.
    meaning = np.sign if name.endswith("cmp") else np.array
    meaning = np.bool_ if name == "bcmp" else meaning
    assert meaning(results.view(np.int64)).tolist() == meaning(expected).tolist()
    assert changed.tobytes() == x.tobytes()
