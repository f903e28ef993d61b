"""The emulator's exceptions."""


class EmulatorError(Exception):
    """A kernel could not be loaded, or did not run to its end."""


class Unsupported(EmulatorError):
    """The emulator lacks an instruction, an operand, a modifier or a mode."""
