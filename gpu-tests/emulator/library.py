"""Builds the interpreter and all instructions into one library, once, and loads it."""

import contextlib
import ctypes
import fcntl
import functools
import hashlib
import importlib.metadata
import re
import subprocess
from pathlib import Path

import mpmath

from emulator import manuals
from emulator.errors import EmulatorError, Unsupported
from emulator.translator import Translator

HERE = Path(__file__).resolve().parent
NATIVE = HERE / "native"
BUILD = HERE.parent / "build" / "emulator"
GENERATORS = ("corrections.py", "library.py", "manuals.py", "translator.py")
# No flag may let the results depend on the host's processor.
FLAGS = "-std=c++20 -O2 -ffp-contract=off -frounding-math -fwrapv -fno-math-errno"


def _translations() -> dict[str, str]:
    """The instructions whose pseudocode uses only what we have."""
    headers = "".join(path.read_text() for path in NATIVE.glob("*.h"))
    scopes = re.findall(r"namespace builtin \{(.*?)\} // namespace", headers, re.DOTALL)
    builtins = set(re.findall(r"\w+ (\w+)\([^()]*\) \{", "".join(scopes)))
    pseudocode, bodies = manuals.pseudocode(), {}
    for name, text in pseudocode.items():
        with contextlib.suppress(Unsupported):
            bodies[name] = Translator(text, builtins, pseudocode).body()
    return bodies


def _generated_source() -> str:
    bodies = _translations()
    with mpmath.workprec(1300):
        two_over_pi = int(mpmath.ldexp(2 / mpmath.pi, 1201))
    lines = ['#include "lanes.h"', '#include "stand_ins.h"']
    lines += [f'const char two_over_pi[] = "{two_over_pi:b}";']
    lines += [f"static inline void lane_{name}(Lane &);" for name in bodies]
    for name, body in bodies.items():
        lines += [
            f"void lane_{name}(Lane &lane) {{\n{body}}}",
            f'extern "C" void {name}(Lanes &all) {{ compute_lanes<lane_{name}>(all); }}',
        ]
    return "\n".join(lines)


def _compile(library: Path) -> None:
    generated, partial = BUILD / "instructions.cpp", library.with_suffix(".partial")
    generated.write_text(_generated_source())
    command: list[str | Path] = ["c++", *FLAGS.split(), "-shared", "-fPIC"]
    command += ["-I", NATIVE, generated, NATIVE / "interpreter.cpp", "-o", partial]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise EmulatorError(f"cannot build the emulator:\n{done.stderr}")
    partial.replace(library)


@functools.cache
def library() -> ctypes.CDLL:
    digest = hashlib.sha256(importlib.metadata.version("tinygrad").encode())
    for path in [*sorted(NATIVE.iterdir()), *(HERE / name for name in GENERATORS)]:
        digest.update(path.read_bytes())
    built = BUILD / f"{digest.hexdigest()[:16]}.so"
    BUILD.mkdir(parents=True, exist_ok=True)
    with (BUILD / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not built.exists():
            _compile(built)
    return ctypes.CDLL(str(built))


def function(name: str) -> ctypes.c_void_p:
    """The address of the `Compute` function of an instruction."""
    if not hasattr(library(), name):
        raise Unsupported(f"there is no definition of {name}")
    return ctypes.cast(getattr(library(), name), ctypes.c_void_p)
