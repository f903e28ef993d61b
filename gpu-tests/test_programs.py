"""C and C++ programs give what they give on the host, built by the host's own compiler."""

import contextlib
import ctypes
import functools
import math
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from harness import cuda, device, messages
from harness.program import PROGRAM_SOURCES
from harness.target import TARGET
from suites.programs import COMPARED, EXAMPLES, HELLO

RESULTS = 64
# Others run in two blocks, of which the second is not full.
THREADS = {"printing.c": 1, "random.cpp": 64, "library.cpp": 120}
INIT_KERNEL = "amdgcn.device.init" if TARGET.is_amd else "__gpupasses_init"


@pytest.fixture(scope="module", autouse=True)
def large_stack():
    """The C++ library's sorts recurse."""
    with contextlib.nullcontext() if TARGET.is_amd else cuda.stack_limit(16384):
        yield


def threads_of(name):
    return THREADS.get(name, 300)


@functools.cache
def on_host(name):
    """The results, standard output, standard error, and both streams as one."""
    compiler = ["c++", "-std=c++17"] if name.endswith(".cpp") else ["cc"]
    sources = [PROGRAM_SOURCES / name, PROGRAM_SOURCES / "host.c"]
    with tempfile.TemporaryDirectory() as scratch:
        program, results = Path(scratch, "program"), Path(scratch, "results")
        subprocess.run([*compiler, "-w", *sources, "-o", program], check=True)
        command = [program, str(threads_of(name)), results]
        apart = subprocess.run(command, capture_output=True, check=True)
        merged = subprocess.check_output(command, stderr=subprocess.STDOUT)
        return np.fromfile(results, np.int64), apart.stdout, apart.stderr, merged


def in_order(name, text):
    return text if threads_of(name) == 1 else sorted(text.splitlines())


@pytest.mark.parametrize("program", COMPARED, ids=lambda p: f"{p.name}-{p.route.value}")
def test_program_agrees_with_the_host(program, capfdbinary):
    name, threads = program.name, threads_of(program.name)
    expected, output, errors, merged = on_host(name)
    if name == "statics.cpp":
        device.launch_one(program, INIT_KERNEL)
    results = device.upload(np.zeros(threads * RESULTS, np.int64))
    device.launch(program, "run", threads, results, np.int32(threads))
    found = device.download(results).view(np.int64)
    assert np.argwhere((found != expected).reshape(threads, -1)).tolist() == []

    if TARGET.is_amd:
        streams = messages.printed(program)
        assert in_order(name, streams[1]) == in_order(name, output)
        assert streams[2] == errors
    else:
        ctypes.CDLL(None).fflush(None)
        assert in_order(name, capfdbinary.readouterr().out) == in_order(name, merged)


@pytest.mark.skipif(TARGET.is_amd, reason="the launcher needs CUDA's driver")
def test_launcher_runs_the_guides_kernel(tmp_path):
    launcher = tmp_path / "launch"
    subprocess.run(["cc", EXAMPLES / "launcher/launch.c", "-o", launcher], check=True)
    command = [launcher, HELLO.portable_file, "hello"]
    lines = subprocess.check_output([*command, "4"], text=True).splitlines()
    sums = [sum(map(math.sin, range(thread + 1))) for thread in range(4)]
    assert sorted(lines) == [
        f"thread {thread}: the sum of sines is {total:.4f}"
        for thread, total in enumerate(sums)
    ]

    failed = subprocess.run([*command, "33"], capture_output=True, check=False)
    assert failed.returncode == 1
    assert b"Assertion `thread < 32` failed" in failed.stderr
