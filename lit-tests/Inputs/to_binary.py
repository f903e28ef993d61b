"""Compiles the IR on standard input to a loadable binary with no undefined symbol.

Usage: to_binary.py CPU [LLC_OPTION...]
"""

import subprocess
import sys
import tempfile


def main(cpu: str, *llc_options: str) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        code, binary = f"{scratch}/code", f"{scratch}/binary"
        llc = ["llc", f"-mcpu={cpu}", *llc_options, "-o", code]
        if cpu.startswith("sm_"):
            llc.append("-mattr=+ptx80")
            finish = ["ptxas", f"-arch={cpu}", code, "-o", binary]
        else:
            llc.append("-filetype=obj")
            finish = ["ld.lld", "-shared", "--no-undefined", code, "-o", binary]
        return subprocess.call(llc) or subprocess.call(finish)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
