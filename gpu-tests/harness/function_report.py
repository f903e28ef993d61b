"""The function benchmark's speeds, arranged by the catalogue: as a table and as a chart."""

import importlib
from collections.abc import Mapping
from pathlib import Path

from harness.functions import REAL, Function
from harness.types import DOUBLE, FLOAT, FORMATS

Speeds = Mapping[str, float]
"""Over nvcc, by the name of a benchmark, such as `sin f32` or `sin f32 portable`."""


def _timed(speeds: Speeds) -> list[Function]:
    return [
        f for f in REAL if any(f"{f.name} {fmt.suffix}" in speeds for fmt in FORMATS)
    ]


def table(speeds: Speeds) -> str:
    """In Markdown, or empty if no function was timed."""

    def cell(name: str) -> str:
        both = (speeds.get(name), speeds.get(f"{name} portable"))
        return " / ".join(f"{speed:.2f}" for speed in both if speed)

    rows = [
        [f"`{f.name}`", *(cell(f"{f.name} {fmt.suffix}") for fmt in FORMATS)]
        + [f"{f.bound(FLOAT):g}, {f.bound(DOUBLE):g}"]
        for f in _timed(speeds)
    ]
    header = ["Function", *(f"`{fmt.ir}`" for fmt in FORMATS), "Error bounds (ULP)"]
    lines = [f"| {' | '.join(cells)} |" for cells in (header, *rows)]
    lines.insert(1, "|---|" + "--:|" * (len(header) - 1))
    return "\n".join(lines) if rows else ""


def draw(speeds: Speeds, card: str, path: Path) -> None:
    """Needs matplotlib."""
    pyplot = importlib.import_module("matplotlib.pyplot")
    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "chart"})
    names = [function.name for function in _timed(speeds)]
    figure, axes = pyplot.subplots(figsize=(10, 4), layout="constrained")
    for fmt, offset, color in ((FLOAT, -0.2, "#56b4e9"), (DOUBLE, 0.2, "#0b4f8a")):
        gains = [speeds.get(f"{name} {fmt.suffix}", 1) - 1 for name in names]
        places = [index + offset for index in range(len(names))]
        axes.bar(places, gains, 0.4, bottom=1, color=color, label=fmt.ir)
    axes.axhline(1, color="black", linewidth=0.8)
    axes.set_yscale("log")
    ticks = [1, 1.25, 1.5, 2, 3, 4, 6]
    axes.set_yticks(ticks, [f"{tick:g}×" for tick in ticks])
    axes.set_xticks(range(len(names)), names, rotation=90)
    axes.minorticks_off()
    axes.margins(x=0.01)
    axes.grid(axis="y", linewidth=0.3)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set_title(f"Speed over nvcc in a plain loop, on an {card}", loc="left")
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, metadata={"Date": None})
