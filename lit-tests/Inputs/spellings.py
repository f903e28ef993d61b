"""How LLVM and C name things, for the scripts that write and check IR.

`%python` puts this folder on the module path.
"""

# The processor that the tests use for each target.
CPUS = {"nvptx64-nvidia-cuda": "sm_90", "amdgcn-amd-amdhsa": "gfx90a"}
INTRINSIC_SUFFIXES = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64"}
C_SUFFIXES = {"half": "f16", "float": "f", "double": ""}

_FIRST_LLVM = {
    **dict.fromkeys(["tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"], 19),
    **dict.fromkeys(["atan2", "sincos", "minimumnum", "maximumnum"], 20),
    **dict.fromkeys(["sincospi", "modf"], 21),
}


def has_intrinsic(llvm: int, name: str) -> bool:
    """`name` is without `llvm.` and without suffixes."""
    return llvm >= _FIRST_LLVM.get(name, 0)


def c_symbol(name: str, real: str) -> str:
    """`sinf` for `sin` on `float`, and `lgammaf_r` for `lgamma_r`."""
    stem = name.removesuffix("_r")
    return stem + C_SUFFIXES[real] + name[len(stem) :]
