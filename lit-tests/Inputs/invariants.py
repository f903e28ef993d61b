"""Checks what must hold of gpu-legalize on every IR input of the lit suite.

Usage: invariants.py PLUGIN SUITE
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from spellings import CPUS

PLUGIN, SUITE = sys.argv[1:]


def opt(ir: bytes, *options: str) -> subprocess.CompletedProcess[bytes]:
    command = ["opt", f"-load-pass-plugin={PLUGIN}", "-S", *options]
    return subprocess.run(command, input=ir, capture_output=True, check=False)


def inputs() -> Iterator[tuple[str, bytes]]:
    for path in sorted(Path(SUITE).rglob("*.ll")):
        parts = re.split(rb"^;--- (\S+)$", path.read_bytes(), flags=re.MULTILINE)
        if len(parts) == 1:
            yield str(path), parts[0]
        for name, ir in zip(parts[1::2], parts[2::2], strict=True):
            if name.endswith(b".ll"):
                yield f"{path}:{name.decode()}", ir


def as_printed(ir: bytes) -> bytes:
    """Without the order of predecessors, which printing and parsing does not keep."""
    return re.sub(rb" *; preds = .*", b"", opt(ir, "-passes=verify").stdout)


def breaches(ir: bytes) -> Iterator[str]:
    """`ir` is valid, and has its target."""
    first = opt(ir, "-passes=gpu-legalize")
    if first.returncode != 0:
        if first.returncode != 1 or b"internal error" in first.stderr:
            yield f"a crash: {first.stderr.decode(errors='replace')}"
        return
    if opt(ir, "-passes=gpu-legalize").stdout != first.stdout:
        yield "two runs differ"
    second = opt(first.stdout, "-passes=gpu-legalize")
    if as_printed(second.stdout) != as_printed(first.stdout):
        yield "a second run changes the module"
    with_lines = opt(ir, "-passes=debugify,gpu-legalize,verify")
    if (
        with_lines.returncode != 0
        and opt(ir, "-passes=debugify,verify").returncode == 0
    ):
        yield f"broken debug information: {with_lines.stderr.decode(errors='replace')}"


def check(name: str, ir: bytes) -> tuple[int, list[str]]:
    checked = 0
    found: list[str] = []
    stated = re.search(rb'^target triple = "(nvptx|amdgcn)', ir, re.MULTILINE)
    for triple, cpu in CPUS.items():
        if stated and not triple.encode().startswith(stated[1]):
            continue
        target = [f"-mcpu={cpu}"] + ([] if stated else [f"-mtriple={triple}"])
        stamped = opt(ir, "-passes=verify", *target)
        # Some inputs are for a newer LLVM, or invalid on purpose.
        if stamped.returncode == 0:
            checked += 1
            found += (f"{name} on {cpu}: {text}" for text in breaches(stamped.stdout))
    host = "-mtriple=x86_64-linux-gnu"
    if (
        opt(ir, host, "-passes=gpu-legalize").stdout
        != opt(ir, host, "-passes=verify").stdout
    ):
        found.append(f"{name}: changed as a CPU module")
    return checked, found


def main() -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: check(*entry), inputs()))
    found = [text for _, texts in results for text in texts]
    print(*found, sep="\n")
    print(f"{sum(count for count, _ in results)} modules, {len(found)} breaches")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
