"""Executes AMD code objects on the CPU. README.md says how, and what is not modelled."""

from emulator.code_object import CodeObject
from emulator.errors import EmulatorError

__all__ = ["CodeObject", "EmulatorError"]
