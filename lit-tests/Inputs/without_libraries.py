"""Runs a command as if neither libdevice nor OCML were installed.

Usage: without_libraries.py COMMAND...
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def main(*command: str) -> int:
    chosen = ("GPUPASSES_LIBDEVICE", "GPUPASSES_ROCM_BITCODE")
    environment = {
        name: text for name, text in os.environ.items() if name not in chosen
    }
    with tempfile.TemporaryDirectory() as scratch:
        source, library = (
            Path(__file__).with_name("hide_libraries.c"),
            f"{scratch}/hide.so",
        )
        subprocess.check_call(["cc", "-shared", "-fPIC", source, "-o", library])
        return subprocess.call(command, env=environment | {"LD_PRELOAD": library})


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
