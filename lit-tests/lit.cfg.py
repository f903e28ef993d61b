"""The lit suite. scripts/test runs it, in the environment that scripts/setup describes."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

REQUIRED = (
    "GPUPASSES_LIBDEVICE",
    "GPUPASSES_PLUGIN",
    "GPUPASSES_ROCM_BITCODE",
    "LLVM_CONFIG",
)
for name in REQUIRED:
    if not os.environ.get(name):
        lit_config.fatal(
            f"{name} is not set: run scripts/test, or scripts/setup and `source .tools/env-22`"
        )

here = Path(__file__).resolve().parent
plugin = Path(os.environ["GPUPASSES_PLUGIN"])


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def llvm_config(*question: str) -> str:
    return output_of(os.environ["LLVM_CONFIG"], *question)


llvm_bin = Path(llvm_config("--bindir"))
llvm_lib = shlex.quote(llvm_config("--libdir"))
llvm_library = llvm_config("--link-shared", "--libs")
# conda's LLVM brings a linker that cannot find the C++ library which libLLVM needs.
linker_options = f"-Wl,-rpath,{llvm_lib},--allow-shlib-undefined"
major = int(llvm_config("--version").split(".")[0])

config.name = f"gpupasses on LLVM {major}"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".cpp", ".cu", ".hip", ".cl", ".rs", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(here)
config.test_exec_root = str(plugin.parent / "lit-tests")

for name in (*REQUIRED, "HOME", "CARGO_HOME", "RUSTUP_HOME"):
    if name in os.environ:
        config.environment[name] = os.environ[name]
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# `llvm-21` holds on 21 alone, and `llvm-21+` from 21 on.
config.available_features.add(f"llvm-{major}")
config.available_features.update(f"llvm-{older}+" for older in range(18, major + 1))
config.available_features.update(
    tool for tool in ("clang", "ld.lld", "mlir-opt") if (llvm_bin / tool).exists()
)
config.available_features.update(
    tool for tool in ("ptxas", "valgrind", "zig", "julia") if shutil.which(tool)
)
config.available_features.add(f"host-{platform.machine()}")

# rustc loads only a plugin built for its own LLVM.
if shutil.which("rustc") and f"LLVM version: {major}." in output_of("rustc", "-vV"):
    config.available_features.add("rustc")
    config.environment["RUSTC_BOOTSTRAP"] = "1"
if source := os.environ.get("RUST_LIBRARY_SOURCE"):
    config.available_features.add("rust-src")
    config.environment["__CARGO_TESTS_ONLY_SRC_ROOT"] = source
    # cargo fetches the dependencies of Rust's library the way the user has set it up.
    config.environment.update(
        (name, value)
        for name, value in os.environ.items()
        if re.match("CARGO_(?!TARGET)|SSL_CERT|.*_PROXY", name, re.IGNORECASE)
    )

# Tests of a missing libdevice hide it by emptying the environment, which a system's own survives.
if not any(
    Path(place).exists() for place in ("/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda")
):
    config.available_features.add("no-system-cuda")

# What clang links for HIP and OpenCL, short of the languages' own libraries.
rocm = Path(os.environ["GPUPASSES_ROCM_BITCODE"])
controls = "daz_opt_off finite_only_off unsafe_math_off correctly_rounded_sqrt_on isa_version_90a"
ocml = [rocm / "ocml.bc", *(rocm / f"oclc_{name}.bc" for name in controls.split())]
link_ocml = [
    word
    for path in ocml
    if path.exists()
    for word in ("-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(path))
]

inputs = shlex.quote(str(here / "Inputs"))
fuzz = shlex.quote(str(here.parent / "fuzz"))
tools = shlex.quote(str(here.parent / "tools"))
modules = f"{inputs}:{fuzz}:{tools}"
python = f"env PYTHONPATH={modules} {shlex.quote(sys.executable)} -B -X utf8"
config.substitutions += [
    ("%opt", f"opt -load-pass-plugin={shlex.quote(str(plugin))}"),
    # rustc splits its list of plugins at spaces, so the loader finds the folder instead.
    ("%find-plugin", f"LD_LIBRARY_PATH={shlex.quote(str(plugin.parent))}"),
    ("%plugin", shlex.quote(str(plugin))),
    ("%python", python),
    ("%link-llvm", f"-L{llvm_lib} {linker_options} {llvm_library}"),
    ("%llvm-headers", shlex.quote(llvm_config("--includedir"))),
    ("%link-ocml", shlex.join(link_ocml)),
    ("%command", shlex.quote(str(plugin.with_name("gpupasses")))),
    ("%libdevice", shlex.quote(os.environ["GPUPASSES_LIBDEVICE"])),
    ("%without-cuda", f"{shutil.which('env')} -i PATH={shlex.quote(str(llvm_bin))}"),
    ("%inputs", inputs),
    ("%root", shlex.quote(str(here.parent))),
    ("%llvm-major", str(major)),
    ("%nvptx", "-mtriple=nvptx64-nvidia-cuda"),
    ("%amdgpu", "-mtriple=amdgcn-amd-amdhsa"),
    # These two read IR from standard input.
    ("%to-binary", f"{python} {inputs}/to_binary.py"),
    ("%run-on-host", f"{python} {inputs}/run_on_host.py"),
]

# lit expands its own paths after these, and does not quote them.
if " " in f"{here}{plugin}":
    config.available_features.add("spaces-in-path")
    config.substitutions += [(name, f"'{name}'") for name in ("%s", "%S", "%t")]
