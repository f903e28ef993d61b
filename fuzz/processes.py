"""Runs LLVM's tools for the fuzzers."""

import functools
import os
import subprocess
from pathlib import Path

PATIENCE_S = 120


class Failure(Exception):
    """A find: a tool failed or hung on a generated program, or the program fell short."""


def setting(name: str) -> str:
    """One of the variables that scripts/setup provides."""
    if not (value := os.environ.get(name)):
        raise SystemExit(f"error: {name} is not set; source .tools/env-22")
    return value


def opt_with_plugin() -> list[str]:
    plugin = setting("GPUPASSES_PLUGIN")
    if not Path(plugin).is_file():
        raise SystemExit(f"error: there is no plugin at {plugin}; build it first")
    return ["opt", f"-load-pass-plugin={plugin}"]


def run(
    *command: str | Path, source: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(
            command,
            input=source,
            capture_output=True,
            check=False,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
            timeout=PATIENCE_S,
        )
    except subprocess.TimeoutExpired as timeout:
        raise Failure(f"{command[0]} hangs") from timeout
    except OSError as error:
        raise SystemExit(f"error: cannot run {command[0]}: {error.strerror}") from error


def output_of(done: subprocess.CompletedProcess[bytes]) -> bytes:
    """What a tool printed, provided that it succeeded."""
    if done.returncode != 0:
        message = done.stderr.decode(errors="replace")[:400]
        raise Failure(f"{done.args[0]} failed: {message!r}")
    return done.stdout


@functools.cache
def llvm_major() -> int:
    return int(output_of(run(setting("LLVM_CONFIG"), "--version")).split(b".")[0])
