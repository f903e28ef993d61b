"""Lanes, control flow, memory, the ABI and errors, by the kernels of kernels.cl."""

from pathlib import Path

import numpy as np
import pytest
from emulator import EmulatorError

SOURCE = Path(__file__).with_name("kernels.cl").read_text()
FLAGS = ("-cl-std=CL2.0", "-cl-fp32-correctly-rounded-divide-sqrt")
ITEMS = np.arange(64)


@pytest.fixture
def code(compiler):
    flags = (*FLAGS, "-Xclang", "-fdenormal-fp-math-f32=ieee")
    return compiler.load(SOURCE, "cl", *flags)


def output(code, kernel, shape, *arguments, dtype="u4", **geometry):
    out = np.zeros(shape, dtype)
    code.launch(kernel, out, *arguments, **geometry)
    return out.tolist()


def test_lanes_and_ballots(code, compiler):
    size = compiler.wave_size
    for item, row in enumerate(output(code, "lanes", (64, 5), dtype="u8")):
        first = item - item % size
        inside = [first + 2, 0x0404040404040404 % 2**size] if item % 4 == 2 else [0, 0]
        assert row == [item % size, 3 * (first + 5), item ^ 9, *inside]


def test_divergent_loop(code):
    def steps(n):
        return 0 if n == 1 else 1 + steps(3 * n + 1 if n % 2 else n // 2)

    expected = [steps(n + 1) for n in range(100)]
    assert output(code, "collatz_steps", 100, group_size=100) == expected


@pytest.mark.parametrize(
    ("ty", "size"),
    [("uchar", 1), ("ushort", 2), ("uint", 4), ("ulong", 8), ("uint4", 16)],
)
def test_local_memory_and_barrier(code, ty, size):
    data = np.random.default_rng(1).integers(0, 256, (3, 200, size), np.uint8)
    expected = data[:, ::-1].tolist()
    code.launch(f"reverse_{ty}", data, groups=3, group_size=100)
    assert data.tolist() == expected


def test_signed_loads(code):
    small = (ITEMS - 32).astype("i1"), (ITEMS * -500).astype("i2")
    assert output(code, "widen", 64, *small, dtype="i4") == list(ITEMS * -499 - 32)


def test_scratch(code):
    data = np.random.default_rng(1).integers(-999, 999, (128, 50), np.int16)
    expected = np.sort(data).tolist()
    code.launch("sort_privately", data, group_size=128)
    assert data.tolist() == expected


def test_recursion(compiler):
    code = compiler.load("""
        declare i32 @llvm.amdgcn.workitem.id.x()
        define internal i32 @fibonacci(i32 %n) noinline {
          %is.small = icmp ult i32 %n, 2
          br i1 %is.small, label %small, label %large
        small:
          ret i32 %n
        large:
          %n.1 = sub i32 %n, 1
          %n.2 = sub i32 %n, 2
          %x = call i32 @fibonacci(i32 %n.1)
          %y = call i32 @fibonacci(i32 %n.2)
          %sum = add i32 %x, %y
          ret i32 %sum
        }
        define amdgpu_kernel void @recurse(ptr addrspace(1) %out) {
          %item = call i32 @llvm.amdgcn.workitem.id.x()
          %n = urem i32 %item, 12
          %result = call i32 @fibonacci(i32 %n)
          %at = getelementptr i32, ptr addrspace(1) %out, i32 %item
          store i32 %result, ptr addrspace(1) %at
          ret void
        }""")
    fibonacci = np.array([0, 1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89])
    assert output(code, "recurse", 64) == list(fibonacci[ITEMS % 12])


def test_generic_pointers(code):
    assert output(code, "generic_pointers", 64) == list(ITEMS + 2100)


def test_tables_relocations_and_variables(code):
    primes, letters = np.array([2, 3, 5, 7, 11, 13, 17, 19]), np.array(list(b"enw"))
    for launches in (0, 1000):
        expected = primes[ITEMS % 8] * 13 + letters[ITEMS % 3] + launches
        assert output(code, "tables", 32, np.uint32(5), group_size=32) == list(
            expected[:32]
        )


def test_atomics(code):
    ids, total, real = np.arange(384), np.zeros(1, "u8"), np.zeros(1, "f4")
    tickets = np.zeros(384, "i4")
    words = output(
        code, "atomics", 4, total, real, tickets, dtype="i4", groups=3, group_size=128
    )
    assert words == [384, 7 - 383, np.bitwise_xor.reduce(ids * ids), 127 + 255 + 383]
    assert (total[0], real[0]) == (ids.sum() << 31, 192)
    assert sorted(tickets) == list(ids)


def test_dispatch_packet_and_arguments(code):
    arguments = np.int8(-2), np.uint64(9 << 32)
    found = output(code, "geometry", (3, 6), *arguments, groups=3, group_size=40)
    assert found == [[1 << 16 | 40, 120, 3, 40, 0, 7]] * 3


def test_stand_ins_use_their_documented_error_and_no_more(code):
    x = np.exp2(np.random.default_rng(1).uniform(-20, 6, 4096)).astype("f4")
    got = np.array(output(code, "approximate", (4096, 7), x, dtype="f4", groups=64))
    x = x.astype(np.longdouble)
    angle = 8 * np.arctan(np.longdouble(1)) * x
    exact = [1 / x, x**-0.5, x**0.5, 2**x, np.log2(x), np.sin(angle), np.cos(angle)]
    for column, reference in zip(got.T, exact, strict=True):
        errors = abs(column - reference) / np.spacing(abs(reference).astype("f4"))
        assert 0.9 < errors.max() <= 1


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("ty", "dtype"), [("float", "f4"), ("double", "f8")])
def test_subnormal_quotients_are_rounded_once(code, ty, dtype):
    random, limits = np.random.default_rng(1), np.finfo(dtype)
    y = np.exp2(random.uniform(0, limits.maxexp - 1, 4096)).astype(dtype)
    ties = (
        random.integers(0, 999, 4096) + np.longdouble(0.5)
    ) * limits.smallest_subnormal
    x = (ties * y).astype(dtype)
    expected = (x / y).tolist()
    code.launch(f"divide_{ty}", x, y, groups=64)
    assert x.tolist() == expected


def test_unknown_instruction_is_an_error_where_it_is_reached(code):
    code.launch("unknown_instruction", np.int32(0))
    with pytest.raises(EmulatorError, match="no definition of S_WQM_B64"):
        code.launch("unknown_instruction", np.int32(1))


@pytest.mark.parametrize(
    ("kernel", "arguments", "message"),
    [
        ("unknown_modifier", [np.zeros(1, "f4")], "the modifier mul"),
        ("unknown_mode", [], "a field of MODE"),
        ("trap", [], "trapped"),
        ("spin", [np.zeros(1, "i4")], "still running"),
        ("collatz_steps", [np.zeros(63, "u4")], "bad address"),
        ("collatz_steps", [np.int32(0)], r"arguments of \[8\] bytes"),
        ("absent", [], "no kernel absent"),
    ],
)
def test_errors(code, kernel, arguments, message):
    with pytest.raises(EmulatorError, match=message):
        code.launch(kernel, *arguments, step_limit=100_000)
