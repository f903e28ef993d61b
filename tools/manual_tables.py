#!/usr/bin/env python3
"""Rewrites the manual's tables of functions from the catalogue.

Needs a build for LLVM 22, and its environment: `source .tools/env-22`. A table is found
by its header.
"""

import argparse
import difflib
import math
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator

import catalogue
import math_calls
from catalogue import FORMATS, Function, Part
from spellings import CPUS

Table = Iterator[list[str]]
"""The header, the alignments and then the rows."""

PART_NAMES = {
    Part.REAL: "T",
    Part.INT: "int",
    Part.LONG: "long",
    Part.LONG_DOUBLE: "long double",
    Part.TEXT: "char *",
}
COMPLEX_FAMILIES = {
    "Operator": "Operators",
    "Elementary": "`complex.h`, also with `f` and `l`",
    "Transcendental": "More of `complex.h`, built on the real functions",
}


def code(names: Iterable[str | None]) -> str:
    return " ".join(f"`{name}`" for name in names if name)


def route(row: Function, fmt: str, triple: str) -> str:
    """What computes the function, going by what the plugin makes of a call."""
    spell = math_calls.by_llvm_name if row.llvm_name else math_calls.by_c_name
    plugin = os.environ["GPUPASSES_PLUGIN"]
    opt = ["opt", f"-load-pass-plugin={plugin}", f"-mtriple={triple}", "-S"]
    opt += [f"-mcpu={CPUS[triple]}", "-passes=gpu-lower-libm,gpu-lower-math"]
    done = subprocess.run(
        [*opt, "-pass-remarks=gpu-"],
        input=math_calls.module([spell(row, fmt)]),
        text=True,
        capture_output=True,
        check=True,
    )
    if re.search("@__(nv|ocml)_", done.stdout):
        return "library"
    operation = row.instruction or row.intrinsic
    is_only_widened = operation and operation in done.stdout
    return "back end" if not done.stderr or is_only_widened else "built-in"


def routes() -> Table:
    wide = ["`float`", "`double`"]
    yield ["C", "LLVM", "Signature", "NVPTX 16-bit", *wide, "AMDGPU 16-bit", *wide]
    yield ["---"] * 9
    for row in catalogue.load().functions.values():
        sides = (row.operands, row.results)
        signature = " → ".join(", ".join(PART_NAMES[p] for p in side) for side in sides)
        names = (row.name if row.c_names else None, row.instruction or row.intrinsic)
        cells = [code([text]) for text in (*names, signature)]
        for triple in CPUS:
            *narrow, single, double = (route(row, fmt, triple) for fmt in row.formats)
            cells += [" / ".join(dict.fromkeys(narrow)), single, double]
        yield cells


def ulps(bound: float | None) -> str:
    return "-" if bound is None else "none" if math.isinf(bound) else f"{bound:g}"


def bounds() -> Table:
    formats = ["`half`", "`bfloat`", "`float`", "`double`"]
    yield ["Function", *formats, "NVIDIA's `float`", "NVIDIA's `double`"]
    yield ["---", *["--:"] * 6]
    for row in catalogue.load().functions.values():
        ours = [row.tuned_bound(fmt) for fmt in FORMATS]
        if any(ours) and not row.is_exact:
            nvidia = [row.nvidia_bounds[fmt] for fmt in ("f32", "f64")]
            yield [code([row.name]), *map(ulps, [*ours, *nvidia])]


def approximations() -> Table:
    yield ["Instruction", "Relative error", "Absolute error"]
    yield ["---", "--:", "--:"]
    for each in catalogue.load().approximations:
        errors = (each.relative_error, each.absolute_error)
        powers = (f"2^{math.log2(error):.5g}" if error else "" for error in errors)
        yield [code([each.ptx_mnemonic]), *powers]


def complex_functions() -> Table:
    yield ["Kind", "Complex functions"]
    yield ["---", "---"]
    for family, kind in COMPLEX_FAMILIES.items():
        rows = [
            r for r in catalogue.load().complex_functions.values() if r.family == family
        ]
        full_names = [name for row in rows for name in row.c_names]
        yield [
            kind,
            code(full_names if family == "Operator" else (r.name for r in rows)),
        ]


PAGES: dict[str, list[Callable[[], Table]]] = {
    "docs/passes/math-functions.md": [routes],
    "docs/passes/runtime.md": [complex_functions],
    "docs/results/accuracy.md": [bounds, approximations],
}


def with_table(page: str, table: Table) -> str:
    header, alignments, *rows = table
    first, *others = (f"| {' | '.join(cells)} |\n" for cells in (header, *rows))
    text = "".join([first, f"|{'|'.join(alignments)}|\n", *others])
    page, count = re.subn(rf"{re.escape(first)}(\|.*\n)*", lambda _: text, page)
    if count != 1:
        raise SystemExit(f"error: {count} tables have the header {first}")
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, do not write")
    check = parser.parse_args().check
    if not os.environ.get("GPUPASSES_PLUGIN"):
        parser.error("GPUPASSES_PLUGIN is not set: `source .tools/env-22`")
    differences: list[str] = []
    for name, tables in PAGES.items():
        path = catalogue.ROOT / name
        old = new = path.read_text(encoding="utf-8")
        for table in tables:
            new = with_table(new, table())
        if check:
            lines = (text.splitlines(keepends=True) for text in (old, new))
            differences += difflib.unified_diff(next(lines), next(lines), name, name)
        elif new != old:
            path.write_text(new, encoding="utf-8")
            print(f"wrote {name}")
    if differences:
        advice = "error: the manual is out of date; run tools/manual_tables.py"
        raise SystemExit("".join([*differences, advice]))


if __name__ == "__main__":
    main()
