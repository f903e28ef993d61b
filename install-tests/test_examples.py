"""The Python examples and the manual's snippets, as far as this machine can run them."""

import re
import runpy
import subprocess
from pathlib import Path

import pytest
from erf_kernel import REPOSITORY

EXAMPLES = {"llvmlite_kernel": "gelu", "numba_function": "prices"}

pytestmark = pytest.mark.filterwarnings("error::gpupasses.CompileWarning")


def main_of(example):
    return runpy.run_path(REPOSITORY / "examples" / "python" / f"{example}.py")["main"]


@pytest.mark.parametrize("example, kernel", EXAMPLES.items())
def test_up_to_the_launch(example, kernel):
    main, launched = main_of(example), []
    main.__globals__["launch"] = launched.append
    main()
    [ptx] = launched
    assert re.findall(r"\.visible \.(?:entry|func) (\w+)", ptx) == [kernel]
    Path("kernel.ptx").write_text(ptx)
    subprocess.check_call(["ptxas", "-arch=sm_90", "kernel.ptx", "-o", "kernel.cubin"])


@pytest.mark.parametrize("example", EXAMPLES)
def test_on_a_gpu(example):
    """Each example checks its own values."""
    if not pytest.importorskip("cupy").is_available():
        pytest.skip("needs an NVIDIA GPU")
    main_of(example)()


@pytest.mark.parametrize("page", ["README.md", "docs/guide/python.md"])
def test_the_manual(page):
    text = (REPOSITORY / page).read_text()
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.M | re.S)
    Path("examples").symlink_to(REPOSITORY / "examples")
    names = {}
    exec("".join(blocks), names)
    assert ".target sm_90" in names["ptx"]
    assert names["code_object"].startswith(b"\x7fELF")
