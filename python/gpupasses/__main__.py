"""`python -m gpupasses` runs the command, even where it is not on PATH."""

import os
import sys

from ._install import command_environment, command_path

if __name__ == "__main__":
    os.execve(command_path(), ["gpupasses", *sys.argv[1:]], command_environment())
