"""Reads and writes the tables in passes/src/target/availability, whose README has the format."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import libllvm
from measure import Finding, Support
from vendors import ALWAYS, Vendor

FOLDER = Path(__file__).resolve().parents[2] / "passes/src/target/availability"
ALL, NONE = "all", "none"

Row = tuple[str, str]
"""A name, and what the table says of it."""


def describe(vendor: Vendor, support: Support) -> str:
    """`support` as ranges of processors."""
    order = list(vendor.processors)
    runs: list[tuple[list[str], int]] = []
    for before, cpu in zip([None, *order], order, strict=False):
        if (condition := support.get(cpu)) is None:
            continue
        if runs and runs[-1][0][-1] == before:
            members, shared = runs[-1]
            if shared == condition or (
                condition == ALWAYS and vendor.implies(cpu, shared)
            ):
                members.append(cpu)
                continue
        runs.append(([cpu], condition))

    def spell(members: list[str], condition: int) -> str:
        first = "" if members[0] == order[0] else members[0]
        last = "" if members[-1] == order[-1] else members[-1]
        span = first if first == last != "" else f"{first}..{last}"
        return (ALL if span == ".." else span) + (f":{condition}" if condition else "")

    return " ".join(spell(*run) for run in runs) or NONE


def prefix_rows(prefix: str, values: dict[str, str], inherited: str) -> Iterator[Row]:
    """Few rows that give each name in `values` its value, by its longest prefix of whole words."""
    children: dict[str, dict[str, str]] = defaultdict(dict)
    depth = prefix.count(".") + 2 if prefix else 1
    for name in values.keys() - {prefix}:
        children[".".join(name.split(".")[:depth])][name] = values[name]
    counts = Counter(sorted(values.values()))
    most_common = max(counts, key=lambda value: (counts[value], value == inherited))
    value = values.get(prefix, most_common) if prefix else inherited
    if value != inherited:
        yield prefix, value
    for child, below in children.items():
        yield from prefix_rows(child, below, value)


def intrinsic_rows(vendor: Vendor, findings: dict[str, Finding]) -> list[Row]:
    values, rows = {}, []
    for full_name, finding in findings.items():
        name = full_name.removeprefix(vendor.prefix)
        values[name] = describe(vendor, finding.support) if finding.support else ALL
        exceptions = defaultdict(list)
        for overload, support in finding.overloads.items():
            # Most samples of a matrix product have types that make no sense together.
            if support != finding.support and (support or "mma" not in name):
                exceptions[describe(vendor, support)].append(overload)
        rows += [
            (f"{name}/{','.join(sorted(types))}", text)
            for text, types in exceptions.items()
        ]
    return [*prefix_rows("", values, ALL), *rows]


def read(path: Path) -> dict[Row, set[int]]:
    """Each row with the versions of LLVM that have it."""
    rows: dict[Row, set[int]] = defaultdict(set)
    for line in path.read_text().splitlines():
        span, name, value = line.split(maxsplit=2)
        first, last = map(int, span.split("-"))
        rows[name, value].update(range(first, last + 1))
    return rows


def replace(
    path: Path, new_rows: list[Row], rank: Callable[[str], tuple[object, ...]]
) -> None:
    """Makes `new_rows` those of this LLVM, and keeps those of the others."""
    rows = read(path)
    for versions in rows.values():
        versions.discard(libllvm.MAJOR)
    for row in new_rows:
        rows[row].add(libllvm.MAJOR)
    lines = []
    for (name, value), versions in rows.items():
        # Along consecutive versions, the difference from the index is constant.
        numbered = enumerate(sorted(versions))
        for _, group in itertools.groupby(numbered, key=lambda pair: pair[1] - pair[0]):
            run = [version for _, version in group]
            lines.append((rank(name), f"{run[0]}-{run[-1]} {name} {value}\n"))
    path.write_text("".join(line for _, line in sorted(lines)))


def write(vendor: Vendor, findings: dict[str, Finding]) -> None:
    processors = [(cpu, str(default)) for cpu, default in vendor.processors.items()]
    replace(FOLDER / f"{vendor.name}_processors.txt", processors, vendor.age)
    rows = intrinsic_rows(vendor, findings)
    replace(FOLDER / f"{vendor.name}_intrinsics.txt", rows, lambda name: (name,))
