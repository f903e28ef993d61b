"""Runs with lli the GPU module on standard input, which must use no GPU instruction.

Usage: run_on_host.py [DRIVER.c...]
A driver has the `main` and the reference. The host's C compiler builds it, so that the
reference owes nothing to LLVM. Without a driver, the module has the `main`.
"""

import re
import subprocess
import sys
import tempfile

GPU_ONLY = re.compile(
    r'^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"'
    r"|\b(ptx|amdgpu)_kernel\b|,? addrspace\(5\)",
    re.MULTILINE,
)


def main(*drivers: str) -> int:
    module = GPU_ONLY.sub("", sys.stdin.read())
    module = re.sub(r"(attributes #\d+ = \{)\s*\}", r"\1 nounwind }", module)
    lli = ["lli", "-O0"]
    with tempfile.TemporaryDirectory() as scratch:
        for index, driver in enumerate(drivers):
            compiled = f"{scratch}/{index}.o"
            strict = ["-O1", "-fPIC", "-fno-builtin", "-ffp-contract=off"]
            subprocess.check_call(["cc", *strict, "-c", driver, "-o", compiled])
            lli.append(f"-extra-object={compiled}")
        return subprocess.run(lli, input=module, text=True, check=False).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
