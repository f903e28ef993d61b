"""The build step: source to PTX or an AMD code object. It needs LLVM, and no GPU."""

import functools
import hashlib
import os
import re
import shlex
import subprocess
from pathlib import Path

from harness import retarget
from harness.program import BUILD, GPU_TESTS, PROGRAM_SOURCES, Program, Route
from harness.target import TARGET

DEFAULT_PLUGIN = GPU_TESTS.parent / "target/release/libgpupasses.so"
PLUGIN = Path(os.environ.get("GPUPASSES_PLUGIN") or DEFAULT_PLUGIN)
NEWEST_LLVM = 22


class ToolError(Exception):
    """A tool is missing or has failed."""


def run_tool(*command: str | Path, options: str = "", source: str = "") -> str:
    """Runs `command` with `options` as the plugin's, and returns all that it printed."""
    try:
        done = subprocess.run(
            command,
            env={**os.environ, "GPUPASSES_OPTIONS": options},
            input=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
    except OSError as error:
        raise ToolError(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode != 0:
        raise ToolError(f"{' '.join(map(str, command))} failed:\n{done.stdout}")
    return done.stdout


@functools.cache
def _llvm_config(question: str) -> str:
    config = os.environ.get("LLVM_CONFIG") or f"llvm-config-{NEWEST_LLVM}"
    return run_tool(config, question).strip()


def _llvm(tool: str) -> Path:
    return Path(_llvm_config("--bindir")) / tool


def llvm_major() -> int:
    return int(_llvm_config("--version").split(".")[0])


def _libdevice() -> str:
    libdevice = os.environ.get("GPUPASSES_LIBDEVICE")
    if not libdevice:
        raise ToolError("set GPUPASSES_LIBDEVICE to the path of libdevice.10.bc")
    return libdevice


def _compile_cuda(program: Program) -> None:
    source, loads_plugin = program.file("cu"), program.route is Route.CLANG_PLUGIN
    source.write_text(program.source)
    run_tool(
        *(_llvm("clang"), "-O3", "-S", "--cuda-device-only"),
        *("-nocudainc", "-nocudalib"),
        *(f"--cuda-gpu-arch={TARGET.processor}", f"--cuda-feature={TARGET.features}"),
        # What the driver does when it finds an SDK.
        *("-Xclang", "-mlink-builtin-bitcode", "-Xclang", _libdevice()),
        *([f"-fpass-plugin={PLUGIN}"] if loads_plugin else []),
        *(source, "-o", program.portable_file),
    )


def _compile_c(program: Program) -> None:
    command, kernel = PLUGIN.with_name("gpupasses"), PROGRAM_SOURCES / "kernel.c"
    is_cxx = program.name.endswith(".cpp")
    source = program.file("cpp" if is_cxx else "c")
    includes_kernel = program.route in (Route.FLAGS, Route.FLAGS_UNOPTIMIZED)
    source.write_text(program.source + f'#include "{kernel.name}"\n' * includes_kernel)
    level = "-O0" if program.route is Route.FLAGS_UNOPTIMIZED else "-O2"
    clang = (_llvm("clang"), level, "-fsized-deallocation", f"-I{PROGRAM_SOURCES}")
    arch = ("--arch", TARGET.processor)

    def flags(language: str) -> list[str]:
        printed = run_tool(command, "flags", *arch, "--lang", language)
        is_wide = TARGET.is_amd and TARGET.wave_size == 64
        return shlex.split(printed) + ["-mwavefrontsize64"] * is_wide

    output = ("-o", program.portable_file)
    if program.route is Route.RETARGET:
        for_host, for_gpu = program.file("host.bc"), program.file("kernel.bc")
        # Before C++20, libstdc++.so has the code of std::string.
        standard = ["-std=c++20"] * is_cxx
        run_tool(*clang, *standard, "-emit-llvm", "-c", source, "-o", for_host)
        run_tool(*clang, *flags("c"), "-emit-llvm", "-c", kernel, "-o", for_gpu)
        features = [f"--features={TARGET.features}"]
        link = ("compile", for_host, for_gpu, "--retarget")
        run_tool(command, *link, *arch, *features, *output)
    elif TARGET.is_amd:
        compiled = program.file("o")
        run_tool(*clang, *flags("c++" if is_cxx else "c"), "-c", source, "-o", compiled)
        run_tool(_llvm("ld.lld"), "-shared", "--no-undefined", compiled, *output)
    else:
        run_tool(*clang, *flags("c++" if is_cxx else "c"), "-S", source, *output)


def _optimize_by_hand(source: Path, output: Path) -> None:
    link = ("--only-needed", "--internalize", source, _libdevice())
    run_tool(_llvm("llvm-link"), *link, "-o", output)
    run_tool(_llvm("opt"), "-O3", *TARGET.flags, "-S", output, "-o", output)


def _optimize_with_plugin(source: Path, output: Path, route: Route) -> None:
    passes = "gpu-legalize" if route is Route.LEGALIZE else f"default<{route.level}>"
    run_tool(
        *(_llvm("opt"), f"-load-pass-plugin={PLUGIN}", f"-passes={passes}"),
        # The verifier would reject the allocas that amdgpu-fix-allocas is there to fix.
        *(["-disable-verify"] if TARGET.is_amd else []),
        *(*TARGET.flags, "-S", source, "-o", output),
        options=route.parameters,
    )


@functools.cache
def left_out(program: Program) -> dict[str, str]:
    """The kernels that call an intrinsic which this LLVM lacks, and that intrinsic."""
    if llvm_major() >= NEWEST_LLVM:
        return {}  # So a misspelt name is an error.
    declarations = re.findall(
        r"^declare .*@llvm\.[^#\n]*", program.source, re.MULTILINE
    )
    printed = run_tool(_llvm("opt"), "-S", source="\n".join(declarations))
    # LLVM gives attributes to every intrinsic that it knows.
    unknown = re.findall(r"^declare .*@(llvm\.[\w.]+)\(.*\)$", printed, re.MULTILINE)
    return retarget.callers_of(program.source, unknown)


def _module_of(program: Program) -> str:
    module = retarget.without_functions(program.source, left_out(program))
    return retarget.for_amdgpu(module) if TARGET.is_amd else module


def build(program: Program) -> None:
    """Writes `program.portable_file`, and keeps the IR beside it for reading."""
    BUILD.mkdir(parents=True, exist_ok=True)
    output = program.portable_file
    if program.route is Route.NVCC:
        output.write_text(program.source)
        return
    for stale in (output, program.file("inputs")):
        stale.unlink(missing_ok=True)
    if program.route.is_for_cuda:
        _compile_cuda(program)
    elif program.route.is_for_c:
        _compile_c(program)
    else:
        _compile_ir(program)
    program.file("inputs").write_text(_digest_of_inputs(program))


def _compile_ir(program: Program) -> None:
    source, optimized = program.file("ll"), program.file("opt.ll")
    output = program.portable_file
    source.write_text(_module_of(program))
    if program.route is Route.BY_HAND:
        _optimize_by_hand(source, optimized)
    else:
        _optimize_with_plugin(source, optimized, program.route)
    fusion = ["-fp-contract=fast"] if program.route is Route.PORTABLE else []
    llc = _llvm("llc")
    flags = [f"-{program.route.level}", *fusion, *TARGET.flags]
    if TARGET.is_amd:
        run_tool(llc, *flags, optimized, "-filetype=obj", "-o", program.file("o"))
        run_tool(_llvm("ld.lld"), "-shared", program.file("o"), "-o", output)
    else:
        run_tool(llc, *flags, optimized, "-o", output)


def _digest_of_inputs(program: Program) -> str:
    files = (
        PLUGIN,
        Path(__file__),
        Path(retarget.__file__),
        *PROGRAM_SOURCES.iterdir(),
    )
    times = [file.stat().st_mtime_ns for file in files if file.exists()]
    inputs = (program.source, _llvm("llc"), os.environ.get("GPUPASSES_ROCM_BITCODE"))
    return hashlib.sha256(repr((inputs, times)).encode()).hexdigest()


def is_up_to_date(program: Program) -> bool:
    record = program.file("inputs")
    return record.exists() and record.read_text() == _digest_of_inputs(program)
