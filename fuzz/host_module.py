"""Prepares a GPU module for lli, for the lit suite and the differential tests."""

import platform
import re

GPU_ONLY = re.compile(
    r'^target (triple|datalayout) = .*$|"target-(cpu|features)"="[^"]*"'
    r"|\b(ptx|amdgpu)_kernel\b|,? addrspace\(5\)",
    re.MULTILINE,
)

# Results must not depend on the host's processor: with AVX-512, for example, LLVM 22 compiles
# ldexp on a vector of half wrongly. For a module without a triple, lli uses every feature that it
# detects, whatever -mcpu says. With a triple it detects nothing, and compiles for the baseline of
# the architecture.
HOST_TRIPLE = f'target triple = "{platform.machine()}-unknown-linux-gnu"\n'
LLI = ("lli", "-O0")


def for_host(module: str) -> str:
    """The module with the host's triple, and without what only a GPU back end accepts."""
    module = GPU_ONLY.sub("", module)
    # The parser rejects an empty attribute group.
    module = re.sub(r"(attributes #\d+ = \{)\s*\}", r"\1 nounwind }", module)
    return HOST_TRIPLE + module
