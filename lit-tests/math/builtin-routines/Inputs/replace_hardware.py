"""Turns the inline PTX of a module into calls of the stand-ins in hardware.c."""

import re
import sys
from pathlib import Path

INSTRUCTION = re.compile(r'(float|double) asm "([\w.]+) \$0, \$1;", "=.,."')

TO_BFLOAT = (Path(__file__).parents[3] / "Inputs/truncate_to_bfloat.ir").read_text()


def main() -> None:
    declarations = set()

    def call(match: re.Match[str]) -> str:
        ty, name = match[1], match[2].replace(".", "_")
        declarations.add(f"declare {ty} @{name}({ty})")
        return f"{ty} @{name}"

    print(INSTRUCTION.sub(call, sys.stdin.read()), TO_BFLOAT)
    print("\n".join(sorted(declarations)))


if __name__ == "__main__":
    main()
