"""Test kernels are written once, for NVPTX and the newest LLVM. This adapts the text."""

import re
from collections.abc import Collection

BLOCK = 256
FUNCTION = re.compile(r"^define [^@]*@([\w.]+)\(.*?^}\n", re.MULTILINE | re.DOTALL)
REGISTER = r"@llvm\.nvvm\.read\.ptx\.sreg"
TO_AMDGPU = (
    (r"nvptx64-nvidia-cuda", "amdgcn-amd-amdhsa"),
    (r"\bptx_kernel\b", "amdgpu_kernel"),
    (rf"{REGISTER}\.tid\.", "@llvm.amdgcn.workitem.id."),
    (rf"{REGISTER}\.ctaid\.", "@llvm.amdgcn.workgroup.id."),
    (rf"declare i32 {REGISTER}\.ntid\.x\(\)", ""),
    (rf"call i32 {REGISTER}\.ntid\.x\(\)", f"add i32 0, {BLOCK}"),
)


def for_amdgpu(module: str) -> str:
    for pattern, replacement in TO_AMDGPU:
        module = re.sub(pattern, replacement, module)
    return module


def callers_of(module: str, callees: Collection[str]) -> dict[str, str]:
    """Each function that calls one of `callees`, and which."""
    return {
        function[1]: callee
        for function in FUNCTION.finditer(module)
        for callee in callees
        if f"@{callee}(" in function[0]
    }


def without_functions(module: str, names: Collection[str]) -> str:
    return FUNCTION.sub(lambda found: "" if found[1] in names else found[0], module)
