"""Turns the inline PTX of a module into calls of the stand-ins in hardware.c."""

import re
import sys

INSTRUCTION = re.compile(
    r'(float|double) asm "(\w+)\.approx([\w.]+) \$0, \$1;", "=.,."'
)

# x86 calls this for `fptrunc` to bfloat, and older run-time libraries lack it.
TO_BFLOAT = """
define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %upper = lshr i32 %bits, 16
  %odd = and i32 %upper, 1
  %bias = add i32 %odd, 32767
  %sum = add i32 %bits, %bias
  %rounded = lshr i32 %sum, 16
  %is_nan = fcmp uno float %x, 0.0
  %result = select i1 %is_nan, i32 32704, i32 %rounded
  %narrow = trunc i32 %result to i16
  %r = bitcast i16 %narrow to bfloat
  ret bfloat %r
}"""


def main() -> None:
    declarations = set()

    def call(match: re.Match[str]) -> str:
        ty, name = match[1], match[2] + match[3].replace(".", "_")
        declarations.add(f"declare {ty} @{name}({ty})")
        return f"{ty} @{name}"

    print(INSTRUCTION.sub(call, sys.stdin.read()), TO_BFLOAT)
    print("\n".join(sorted(declarations)))


if __name__ == "__main__":
    main()
