"""A kernel that replaces each thread's number with its `erf`, and its check."""

import math
from pathlib import Path

import numpy as np

REPOSITORY = Path(__file__).resolve().parent.parent
ELF_MAGIC = b"\x7fELF"


def source(arch: str, function: str = "erf") -> str:
    convention, thread = {
        "sm": ("ptx_kernel", "llvm.nvvm.read.ptx.sreg.tid.x"),
        "gf": ("amdgpu_kernel", "llvm.amdgcn.workitem.id.x"),
    }[arch[:2]]
    return f"""
declare double @{function}(double)
define {convention} void @kernel(ptr addrspace(1) %data) {{
  %thread = call i32 @{thread}()
  %address = getelementptr double, ptr addrspace(1) %data, i32 %thread
  %x = load double, ptr addrspace(1) %address
  %y = call double @{function}(double %x)
  store double %y, ptr addrspace(1) %address
  ret void
}}
"""


def emulate(code_object: bytes, inputs: list[float]) -> list[float]:
    from emulator import CodeObject

    path, data = Path("emulated.hsaco"), np.array(inputs)
    path.write_bytes(code_object)
    CodeObject(path).launch("kernel", data, group_size=data.size)
    return [float(value) for value in data]


def check_emulated(code_object: bytes, scale: float = 1) -> None:
    inputs = [index / 8 - 4 for index in range(64)]
    expected = [scale * math.erf(x) for x in inputs]
    np.testing.assert_allclose(emulate(code_object, inputs), expected, rtol=1e-15)
