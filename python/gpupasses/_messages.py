"""Turns what the command prints into warnings and exceptions."""

import re
import signal
import sys
import warnings


class CompileError(Exception):
    """The compile failed. The text is the command's message."""

    __module__ = "gpupasses"


class CompileWarning(UserWarning):
    """A warning of the command, or of `ptxas` or lld."""

    __module__ = "gpupasses"


# A message starts at the left margin, and goes on over indented lines.
_MESSAGE = re.compile(r"^\S.*(?:\n[ \t].*)*", re.MULTILINE)
_WARNING = re.compile(r"warning: |(ptxas|ld\.lld)\b.*\bwarning\b")
_ERROR = re.compile(r"^error: ", re.MULTILINE)


def _pass_on(messages: str) -> None:
    for message in _MESSAGE.findall(messages):
        if _WARNING.match(message):
            text = message.removeprefix("warning: ")
            # The caller of `compile`, beyond `report`.
            warnings.warn(text, CompileWarning, stacklevel=4)
        else:
            # Such as the lines that GPUPASSES_LOG asks for.
            print(message, file=sys.stderr)


def _describe_end(status: int) -> str:
    if status < 0:
        return f"gpupasses was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"gpupasses ended with status {status}"


def report(status: int, messages: str) -> None:
    """Issues the warnings in `messages`, and raises unless the exit status is 0."""
    if status == 0:
        _pass_on(messages)
        return
    before, *error = _ERROR.split(messages, maxsplit=1)
    if not error:
        raise CompileError(f"{_describe_end(status)}\n{messages}".rstrip())
    try:
        _pass_on(before)
    finally:
        # Where warnings are exceptions, the error still matters more.
        raise CompileError(error[0].rstrip())
