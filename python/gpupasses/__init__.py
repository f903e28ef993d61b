"""Compiles LLVM IR for NVIDIA and AMD GPUs.

ptx = gpupasses.compile(ir, arch="sm_90")
code_object = gpupasses.compile(ir, arch="gfx90a", emit="hsaco")
"""

from ._compile import compile
from ._install import command_path, plugin_path
from ._messages import CompileError, CompileWarning

__all__ = ["CompileError", "CompileWarning", "command_path", "compile", "plugin_path"]
