"""Runs the GPU module on standard input with lli. It must use no GPU instruction.

Usage: run_on_host.py [DRIVER.c...]
A driver defines `main` and the reference. The host's C compiler builds it, so that the
reference is independent of LLVM. Without a driver, the module defines `main`.
"""

import subprocess
import sys
import tempfile

from host_module import LLI, for_host


def main(*drivers: str) -> int:
    module = for_host(sys.stdin.read())
    lli = [*LLI]
    with tempfile.TemporaryDirectory() as scratch:
        for index, driver in enumerate(drivers):
            compiled = f"{scratch}/{index}.o"
            strict = ["-O1", "-fPIC", "-fno-builtin", "-ffp-contract=off"]
            subprocess.check_call(["cc", *strict, "-c", driver, "-o", compiled])
            lli.append(f"-extra-object={compiled}")
        return subprocess.run(lli, input=module, text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
