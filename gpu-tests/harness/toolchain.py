"""The build step: LLVM IR to PTX. It needs LLVM and the plugin, and no GPU."""

import functools
import os
import subprocess
from pathlib import Path

from harness.program import ARCH, BUILD, GPU_TESTS, Program, Route

DEFAULT_PLUGIN = GPU_TESTS.parent / "target/release/libgpupasses.so"


class ToolError(Exception):
    """A tool is missing or has failed."""


def run_tool(*command: str | Path, options: str = "") -> str:
    """Runs `command` with `options` as the plugin's, and returns all that it printed."""
    try:
        done = subprocess.run(
            command,
            env={**os.environ, "GPUPASSES_OPTIONS": options},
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
def _llvm(tool: str) -> Path:
    config = os.environ.get("LLVM_CONFIG") or "llvm-config-22"
    return Path(run_tool(config, "--bindir").strip()) / tool


def _optimize_by_hand(source: Path, output: Path) -> None:
    libdevice = os.environ.get("GPUPASSES_LIBDEVICE")
    if not libdevice:
        raise ToolError("set GPUPASSES_LIBDEVICE to the path of libdevice.10.bc")
    link = ("--only-needed", "--internalize", source, libdevice)
    run_tool(_llvm("llvm-link"), *link, "-o", output)
    run_tool(_llvm("opt"), "-O3", f"-mcpu={ARCH}", "-S", output, "-o", output)


def _optimize_with_plugin(source: Path, output: Path, route: Route) -> None:
    plugin = os.environ.get("GPUPASSES_PLUGIN") or DEFAULT_PLUGIN
    passes = "gpu-legalize" if route is Route.LEGALIZE else "default<O3>"
    run_tool(
        *(_llvm("opt"), f"-load-pass-plugin={plugin}", f"-passes={passes}"),
        *(f"-mcpu={ARCH}", "-S", source, "-o", output),
        options="vendor" if route is Route.VENDOR else "",
    )


def build(program: Program) -> None:
    """Writes `program.portable_file`, and keeps the IR beside it for reading."""
    BUILD.mkdir(exist_ok=True)
    if program.route is Route.NVCC:
        program.portable_file.write_text(program.source)
        return
    source, optimized = program.file("ll"), program.file("opt.ll")
    program.portable_file.unlink(missing_ok=True)
    source.write_text(program.source)
    if program.route is Route.BY_HAND:
        _optimize_by_hand(source, optimized)
    else:
        _optimize_with_plugin(source, optimized, program.route)
    target = (f"-mcpu={ARCH}", "-mattr=+ptx80")
    run_tool(_llvm("llc"), "-O3", *target, optimized, "-o", program.portable_file)
