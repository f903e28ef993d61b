"""Checks which functions of the module on standard input are convergent.

Usage: check_marks.py PREFIX...
Of the functions named yes_*, open_* or no_*, exactly those with a PREFIX must be.
"""

import re
import sys

FUNCTION = r"^(?:; Function Attrs: (.*)\n)?de\w+ .*?@((?:yes|open|no)_\w+)\("

functions = re.findall(FUNCTION, sys.stdin.read(), re.MULTILINE)
assert functions
for attributes, name in functions:
    assert ("convergent" in attributes) == name.startswith(tuple(sys.argv[1:])), name
