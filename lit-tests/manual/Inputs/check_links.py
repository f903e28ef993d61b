"""Prints each relative link in the Markdown files under a folder that leads nowhere.

Usage: check_links.py FOLDER
"""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

BUILD_FOLDERS = {"target", "dist", "build"}


def pages_under(root: str) -> Iterator[Path]:
    for folder, children, files in os.walk(root):
        children[:] = sorted(
            name for name in children if name[0] != "." and name not in BUILD_FOLDERS
        )
        yield from (Path(folder, name) for name in files if name.endswith(".md"))


def prose_of(page: Path) -> str:
    """The text without its code blocks."""
    return re.sub(r"(?ms)^ *```.*?^ *```", "", page.read_text())


def anchors_of(page: Path) -> set[str]:
    """The anchors that GitHub gives to the headings."""
    headings = re.findall(r"(?m)^#+ (.*)$", prose_of(page))
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings}


def links_of(page: Path) -> list[str]:
    without_code = re.sub(r"`[^`]*`", "", prose_of(page))
    links = re.findall(r"\]\(([^)]+)\)", without_code)
    return [link for link in links if "://" not in link]


def resolves(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    if not anchor:
        return target.exists()
    return target.is_file() and anchor in anchors_of(target)


def main(root: str) -> int:
    links = [(page, link) for page in pages_under(root) for link in links_of(page)]
    broken = [f"{page}: {link}" for page, link in links if not resolves(page, link)]
    print(*broken, f"{len(links)} links, {len(broken)} broken", sep="\n")
    return 1 if broken or not links else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
