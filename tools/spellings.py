"""How LLVM names things, for the scripts that write and check IR."""

# The processor that the tests use for each target.
CPUS = {"nvptx64-nvidia-cuda": "sm_90", "amdgcn-amd-amdhsa": "gfx90a"}
IR_TYPES = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}

_FIRST_LLVM = {
    **dict.fromkeys(["tan", "asin", "acos", "atan", "sinh", "cosh", "tanh"], 19),
    **dict.fromkeys(["atan2", "sincos", "minimumnum", "maximumnum"], 20),
    **dict.fromkeys(["sincospi", "modf"], 21),
}


def has_intrinsic(llvm: int, name: str) -> bool:
    """`name` is without `llvm.` and without suffixes."""
    return llvm >= _FIRST_LLVM.get(name, 0)
