"""The lit suite. scripts/test runs it, in the environment that scripts/setup describes."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

if "GPUPASSES_PLUGIN" not in os.environ:
    lit_config.fatal("run scripts/test, or scripts/setup and `source .tools/env-22`")

here = Path(__file__).resolve().parent
plugin = Path(os.environ["GPUPASSES_PLUGIN"])


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


llvm_bin = Path(output_of(os.environ["LLVM_CONFIG"], "--bindir"))
major = int(output_of(os.environ["LLVM_CONFIG"], "--version").split(".")[0])

config.name = f"gpupasses on LLVM {major}"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".cpp", ".cu", ".hip", ".cl", ".rs", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(plugin.parent / "lit-tests")

for name in (
    "GPUPASSES_LIBDEVICE",
    "GPUPASSES_ROCM_BITCODE",
    "LLVM_CONFIG",
    "PYTHONPATH",
    "HOME",
    "CARGO_HOME",
    "RUSTUP_HOME",
):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# `llvm-21` holds on 21 alone, and `llvm-21+` from 21 on.
config.available_features.add(f"llvm-{major}")
config.available_features.update(f"llvm-{older}+" for older in range(18, major + 1))
config.available_features.update(
    tool for tool in ("clang", "ld.lld") if (llvm_bin / tool).exists()
)
config.available_features.update(
    tool for tool in ("ptxas", "nvdisasm", "valgrind", "zig", "julia") if shutil.which(tool)
)

python, inputs = shlex.quote(sys.executable), shlex.quote(str(here / "Inputs"))
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={shlex.quote(str(plugin))}"),
    ("%plugin", shlex.quote(str(plugin))),
    ("%python", python),
    ("%inputs", inputs),
    ("%root", shlex.quote(str(here.parent))),
    ("%llvm-major", str(major)),
    ("%nvptx", "-mtriple=nvptx64-nvidia-cuda"),
    ("%amdgpu", "-mtriple=amdgcn-amd-amdhsa"),
    # These two read IR from standard input.
    ("%to-binary", f"{python} {inputs}/to_binary.py"),
    ("%run-on-host", f"{python} {inputs}/run_on_host.py"),
]
