"""`compile`, which runs the command in a child process.

That keeps a crash of LLVM, its global state and its symbols out of the interpreter.
"""

import subprocess
from collections.abc import Iterable, Sequence
from typing import Literal, overload

from ._inputs import Input, staged
from ._install import command_environment, command_path
from ._messages import report

# With the command's other spellings of them.
_TEXT_KINDS = {"ir", "ll", "llvm-ir", "asm", "s", "ptx"}


def _joined(separator: str, words: str | Iterable[str]) -> str:
    return words if isinstance(words, str) else separator.join(words)


@overload
def compile(
    ir: Input | Sequence[Input],
    arch: str,
    *,
    emit: Literal["asm", "ptx", "ir"] = ...,
    opt_level: int | str = ...,
    features: str | Iterable[str] | None = ...,
    options: str | Iterable[str] | None = ...,
    keep: bool | str | Iterable[str] | None = ...,
    retarget: bool = ...,
    whole_program: bool = ...,
) -> str: ...


@overload
def compile(
    ir: Input | Sequence[Input],
    arch: str,
    *,
    emit: Literal["cubin", "hsaco", "obj", "bitcode"],
    opt_level: int | str = ...,
    features: str | Iterable[str] | None = ...,
    options: str | Iterable[str] | None = ...,
    keep: bool | str | Iterable[str] | None = ...,
    retarget: bool = ...,
    whole_program: bool = ...,
) -> bytes: ...


@overload
def compile(
    ir: Input | Sequence[Input],
    arch: str,
    *,
    emit: str,
    opt_level: int | str = ...,
    features: str | Iterable[str] | None = ...,
    options: str | Iterable[str] | None = ...,
    keep: bool | str | Iterable[str] | None = ...,
    retarget: bool = ...,
    whole_program: bool = ...,
) -> str | bytes: ...


def compile(
    ir: Input | Sequence[Input],
    arch: str,
    *,
    emit: str = "asm",
    opt_level: int | str = 3,
    features: str | Iterable[str] | None = None,
    options: str | Iterable[str] | None = None,
    keep: bool | str | Iterable[str] | None = False,
    retarget: bool = False,
    whole_program: bool = True,
) -> str | bytes:
    """Links, optimizes, legalizes and compiles LLVM IR for a GPU.

    Several threads may call it at once, and then compile in parallel.

    Args:
        ir: Textual IR, the bytes of bitcode or of an archive, a path, an llvmlite
            module, or a list of them. A `str` is a path only if it is one line that
            ends in .ll, .bc, .a, .o or .rlib.
        arch: The GPU: "sm_90", "gfx90a", "gfx90a:xnack+" and so on.
        emit: "asm" (PTX or AMD assembly), "ptx" and "ir" return text. "cubin",
            "hsaco", "obj" and "bitcode" return bytes.
        opt_level: 0, 1, 2, 3, "s" or "z".
        features: Further target features, such as "+wavefrontsize64".
        options: Parameters of the passes, such as "portable". The default is the
            environment variable GPUPASSES_OPTIONS.
        keep: Drop all but the kernels and what they use. Symbols given here stay too.
        retarget: Accept IR that was made for a 64-bit CPU.
        whole_program: False allows undefined functions, since a link follows.

    Raises:
        CompileError: The command refused the input or an argument, or crashed.

    Warns:
        CompileWarning: For each warning of the command.
    """
    flags = [f"--arch={arch}", f"--emit={emit}", f"-O{opt_level}"]
    if features := _joined(",", features or ""):
        flags.append(f"--features={features}")
    if options is not None:
        flags.append(f"--options={_joined(';', options)}")
    if keep is not None and keep is not False:
        symbols = "" if keep is True else _joined(",", keep)
        flags.append(f"--keep={symbols}" if symbols else "--keep")
    if retarget:
        flags.append("--retarget")
    if not whole_program:
        flags.append("--no-whole-program")

    with staged(ir) as inputs:
        finished = subprocess.run(
            [command_path(), "compile", *flags, "--", *inputs.arguments],
            input=inputs.standard_input,
            capture_output=True,
            env=command_environment(),
        )
    messages = finished.stderr.decode(errors="replace")
    report(finished.returncode, inputs.rename_in(messages))
    if emit.lower() in _TEXT_KINDS:
        return finished.stdout.decode(errors="surrogateescape")
    return finished.stdout
