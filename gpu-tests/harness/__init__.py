import sys
from pathlib import Path

# For `catalogue`, which the tests share with the tools.
sys.path.append(str(Path(__file__).resolve().parents[2] / "tools"))

import catalogue

__all__ = ["catalogue"]
