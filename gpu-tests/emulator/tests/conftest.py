"""Compiles the emulator's own test kernels with stock LLVM: the plugin takes no part."""

import functools
import os
import subprocess
from pathlib import Path

import pytest
from emulator import CodeObject

TARGETS = [
    *(f"{cpu}/64" for cpu in ("gfx803", "gfx900", "gfx906", "gfx90a", "gfx942")),
    *("gfx950/64", "gfx1030/32", "gfx1100/32", "gfx1100/64", "gfx1201/32"),
]


class Compiler:
    def __init__(self, target, folder):
        self.cpu, wave_size = target.split("/")
        self.wave_size, self.folder = int(wave_size), folder
        config = os.environ.get("LLVM_CONFIG") or "llvm-config-22"
        self.tools = Path(self._run(config, "--bindir").strip())
        self.llvm = int(self._run(config, "--version").split(".")[0])
        self.load = functools.cache(self._load)

    @staticmethod
    def _run(*command, source=None):
        return subprocess.check_output(command, input=source, text=True)

    def _load(self, source, language="ir", *flags):
        output = self.folder / f"{len(list(self.folder.iterdir()))}.hsaco"
        self._run(
            *(self.tools / "clang", "--target=amdgcn-amd-amdhsa", f"-mcpu={self.cpu}"),
            *(["-mwavefrontsize64"] if self.wave_size == 64 else []),
            *("-nogpulib", "-w", "-O2", *flags, "-x", language, "-", "-o", output),
            source=source,
        )
        return CodeObject(output)


@pytest.fixture(scope="session", autouse=True)
def gpu():
    """These tests need none."""


@pytest.fixture(scope="session", params=TARGETS)
def compiler(request, tmp_path_factory):
    compiler = Compiler(request.param, tmp_path_factory.mktemp("emulator"))
    if compiler.cpu == "gfx950" and compiler.llvm < 20:
        pytest.skip("gfx950 needs LLVM 20")
    return compiler
