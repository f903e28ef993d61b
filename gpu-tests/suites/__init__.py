"""Each module here lists its `PROGRAMS`, and its `BENCHMARKS` if it has any."""

import importlib
import pkgutil
from collections.abc import Sequence
from types import ModuleType

NAMES = [module.name for module in pkgutil.iter_modules(__path__)]


def load(names: Sequence[str]) -> list[ModuleType]:
    """The suites with these names, or all of them if none is named."""
    for name in names:
        if name not in NAMES:
            raise SystemExit(f"error: no suite {name}; there are: {', '.join(NAMES)}")
    return [importlib.import_module(f"suites.{name}") for name in names or NAMES]
