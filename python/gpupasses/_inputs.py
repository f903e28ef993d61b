"""Hands the inputs of `compile` to the command."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol, TypeAlias, runtime_checkable


@runtime_checkable
class Module(Protocol):
    """A module of `llvmlite.ir` or `llvmlite.binding`. Its `str` is its IR."""

    triple: str
    data_layout: str


Input: TypeAlias = str | bytes | bytearray | memoryview | os.PathLike[str] | Module

_FILE_EXTENSIONS = (".ll", ".bc", ".a", ".o", ".rlib")


@dataclass
class Inputs:
    arguments: list[str] = field(default_factory=list)
    standard_input: bytes = b""
    # The name that the caller can recognize, by the one in the command's messages.
    names: dict[str, str] = field(default_factory=dict)

    def rename_in(self, messages: str) -> str:
        for internal, name in self.names.items():
            messages = messages.replace(internal, name)
        return messages


def _path_or_content(item: object) -> Path | bytes:
    if isinstance(item, os.PathLike):
        return Path(item)
    if isinstance(item, str):
        is_path = item.endswith(_FILE_EXTENSIONS) and "\n" not in item
        return Path(item) if is_path else item.encode()
    if isinstance(item, bytes | bytearray | memoryview):
        return bytes(item)
    if isinstance(item, Module):
        return str(item).encode()
    raise TypeError(
        "ir must be text, bitcode, a path, an llvmlite module or a list of them, "
        f"not {type(item).__name__}"
    )


@contextmanager
def staged(ir: Input | Sequence[Input]) -> Iterator[Inputs]:
    """The first input in memory goes to standard input, and the others into files."""
    is_single = isinstance(ir, str | bytes | bytearray | memoryview)
    if isinstance(ir, Sequence) and not is_single:
        named: dict[str, object] = {f"ir[{at}]": item for at, item in enumerate(ir)}
    else:
        named = {"ir": ir}
    if not named:
        raise ValueError("ir is an empty list")
    inputs = Inputs()
    with ExitStack() as files:
        folder = None
        for index, (name, item) in enumerate(named.items()):
            source = _path_or_content(item)
            if isinstance(source, Path):
                inputs.arguments.append("./-" if source == Path("-") else str(source))
            elif "-" not in inputs.arguments:
                inputs.arguments.append("-")
                inputs.standard_input = source
                inputs.names["<stdin>"] = f"<{name}>"
            else:
                folder = folder or files.enter_context(tempfile.TemporaryDirectory())
                path = Path(folder, f"{index}.input")
                path.write_bytes(source)
                inputs.arguments.append(str(path))
                inputs.names[str(path)] = f"<{name}>"
        yield inputs
