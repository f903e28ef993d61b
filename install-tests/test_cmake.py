"""The CMake package, from the wheel and from an install that has been moved."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import erf_kernel
import pytest
from erf_kernel import ELF_MAGIC, REPOSITORY

pytestmark = pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")

SOURCE, BUILD = Path("the source"), Path("the build")
PREAMBLE = "cmake_minimum_required(VERSION 3.20)\nproject(test NONE)\n"
FIND = "find_package(gpupasses REQUIRED)\n"


def cmake(*arguments):
    """With the wheel's environment first on PATH, as when it is active."""
    variables = {**os.environ, "PATH": f"{sys.prefix}/bin:{os.environ['PATH']}"}
    return subprocess.run(
        ["cmake", *arguments],
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def succeed(*arguments):
    finished = cmake(*arguments)
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def write(files):
    for name, text in files.items():
        (SOURCE / name).parent.mkdir(parents=True, exist_ok=True)
        (SOURCE / name).write_text(text)


def test_the_example(prefix):
    ask = [os.environ["LLVM_CONFIG"], "--cmakedir"]
    llvm = subprocess.check_output(ask, text=True).strip()
    places = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DLLVM_DIR={llvm}"]
    succeed("-S", REPOSITORY / "examples" / "cmake", "-B", BUILD, *places)
    assert f"gpupasses_DIR:PATH={prefix}/" in (BUILD / "CMakeCache.txt").read_text()
    succeed("--build", BUILD)
    succeed("--install", BUILD, "--prefix", "installed")
    kernels = Path("installed/share/hello")
    for arch in ("sm_75", "sm_90"):
        ptx = kernels / f"hello.{arch}.ptx"
        assert f".target {arch}" in ptx.read_text()
        subprocess.check_call(["ptxas", f"-arch={arch}", ptx, "-o", "hello.cubin"])
    assert (kernels / "hello.gfx90a.hsaco").read_bytes().startswith(ELF_MAGIC)
    assert b"ballot.i64" in subprocess.check_output([BUILD / "ballot"])


MIXED = {
    "CMakeLists.txt": PREAMBLE
    + FIND
    + """
gpupasses_add_kernels(mixed
  SOURCES kernel.ll c/part.c cxx/part.cpp
  ARCHITECTURES gfx90a:xnack- gfx1100
  PARAMETERS portable no-optimize
  INCLUDE_DIRECTORIES headers "$<$<BOOL:0>:nowhere>"
  COMPILE_DEFINITIONS FACTOR=3 UNUSED
  COMPILE_OPTIONS -Wall -Werror
  COMMAND_OPTIONS --keep)
""",
    "kernel.ll": erf_kernel.source("gfx90a", "in_c"),
    "c/part.c": """
#include <scale.h>
double in_cxx(double);
double in_c(double x) { return SCALE * in_cxx(x); }
""",
    "cxx/part.cpp": """
#include <cmath>
#include <cstdio>
extern "C" double in_cxx(double x) { return FACTOR * std::erf(x); }
void only_for_the_host() { std::fopen("file", "r"); }
""",
    "headers/scale.h": "#define SCALE 2\n",
}


@pytest.mark.parametrize(
    "generator, tool", [("Unix Makefiles", "make"), ("Ninja", "ninja")]
)
def test_c_cxx_and_ir_are_linked_and_rebuilt(generator, tool):
    if not shutil.which(tool):
        pytest.skip(f"needs {tool}")
    write(MIXED)
    succeed("-S", SOURCE, "-B", BUILD, "-G", generator)
    succeed("--build", BUILD)
    for stem in ("mixed.gfx90a_xnack-", "mixed.gfx1100"):
        erf_kernel.check_emulated((BUILD / f"{stem}.hsaco").read_bytes(), scale=6)
    assert "Compiling" not in succeed("--build", BUILD)

    write({"headers/scale.h": "#define SCALE 4\n"})
    log = succeed("--build", BUILD)
    assert "Compiling part.c " in log and "Compiling part.cpp" not in log
    erf_kernel.check_emulated((BUILD / "mixed.gfx1100.hsaco").read_bytes(), scale=12)


def test_a_cubin_and_the_targets_of_the_plugin_and_the_command():
    rules = """
gpupasses_add_kernels(erf SOURCES kernel.ll ARCHITECTURES sm_90 CUBIN OPT_LEVEL 0)
add_custom_target(by_hand ALL VERBATIM
  COMMAND opt -load-pass-plugin=$<TARGET_FILE:gpupasses::plugin> -passes=gpu-legalize
    -mtriple=nvptx64-nvidia-cuda ${CMAKE_SOURCE_DIR}/kernel.ll -o legal.bc
  COMMAND gpupasses::command compile legal.bc --arch sm_90 -o by_hand.ptx)
"""
    kernel = erf_kernel.source("sm_90")
    write({"CMakeLists.txt": PREAMBLE + FIND + FIND + rules, "kernel.ll": kernel})
    # IR needs no clang.
    succeed("-S", SOURCE, "-B", BUILD, "-DGPUPASSES_CLANG=/nonexistent")
    succeed("--build", BUILD)
    assert (BUILD / "erf.sm_90.cubin").read_bytes().startswith(ELF_MAGIC)
    assert ".entry kernel" in (BUILD / "by_hand.ptx").read_text()


ADD = FIND + "gpupasses_add_kernels(k {})"


@pytest.mark.parametrize(
    "text, message",
    [
        ("find_package(gpupasses 999 REQUIRED)", 'requested version "999"'),
        ("find_package(gpupasses 0...<0.1 REQUIRED)", "requested version range"),
        (ADD.format("SOURCES a.c"), "needs SOURCES and ARCHITECTURES"),
        (ADD.format("a.c"), "unknown arguments: a.c"),
        (ADD.format("SOURCES a.f90 ARCHITECTURES sm_90"), "a.f90 is not named like"),
        (ADD.format("SOURCES a.c ARCHITECTURES hopper"), "invalid value 'hopper'"),
        (
            "set(GPUPASSES_CLANG /nonexistent)\n"
            + ADD.format("SOURCES a.c ARCHITECTURES sm_90"),
            "need clang 18 to 22",
        ),
    ],
)
def test_a_mistake_is_named(text, message):
    write({"CMakeLists.txt": PREAMBLE + text})
    finished = cmake("-S", SOURCE, "-B", BUILD)
    assert finished.returncode != 0 and message in " ".join(finished.stdout.split())
