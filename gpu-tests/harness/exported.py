"""The catalogue. The build step saves it, since the run step may have no Rust."""

import catalogue

from harness.program import BUILD

SAVED = BUILD / "catalogue.json"
CATALOGUE = catalogue.load(SAVED)


def save() -> None:
    BUILD.mkdir(exist_ok=True)
    SAVED.write_text(catalogue.export("catalogue"), encoding="utf-8")
