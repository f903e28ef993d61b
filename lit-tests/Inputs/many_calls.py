"""Prints an NVPTX module of FUNCTIONS functions that each call CALLEE CALLS times.

Usage: many_calls.py FUNCTIONS CALLS CALLEE
"""

import sys


def module(functions: int, calls: int, callee: str) -> str:
    lines = [
        'target triple = "nvptx64-nvidia-cuda"',
        f"declare double @{callee}(double)",
    ]
    for function in range(functions):
        lines.append(f'define double @f{function}(double %x0) "target-cpu"="sm_90" {{')
        lines += (
            f"  %x{n + 1} = call double @{callee}(double %x{n})" for n in range(calls)
        )
        lines += [f"  ret double %x{calls}", "}"]
    return "\n".join(lines)


if __name__ == "__main__":
    print(module(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]))
