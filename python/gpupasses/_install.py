"""Finds the files that the wheel installs outside this package."""

import functools
import os
import sys
import sysconfig
from pathlib import Path


@functools.cache
def command_path() -> Path:
    """Returns the path of the `gpupasses` command that belongs to this package."""
    packages = Path(__file__).parent.parent
    folders = [
        # `pip install --target`.
        packages / "bin",
        # PREFIX/lib/python3.N/site-packages.
        packages.parent.parent.parent / "bin",
        Path(sysconfig.get_path("scripts")),
    ]
    for folder in folders:
        if (folder / "gpupasses").is_file():
            return folder / "gpupasses"
    tried = ", ".join(map(str, folders))
    raise FileNotFoundError(f"the command is in none of {tried}; reinstall gpupasses")


def plugin_path() -> Path:
    """Returns the path of the plugin, for `opt`, clang and other tools of LLVM 22."""
    path = command_path().parent.parent / "libexec/gpupasses/libgpupasses.so"
    if not path.is_file():
        raise FileNotFoundError(f"{path} is missing; reinstall gpupasses, without -e")
    return path


def command_environment() -> dict[str, str]:
    """Lets the command find the vendors' wheels wherever this interpreter would."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))}
