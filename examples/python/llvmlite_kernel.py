"""Builds a GELU kernel with llvmlite, compiles it, and launches it with CuPy."""

import math
import tempfile

import numpy as np
from llvmlite import ir

import gpupasses

BLOCK = 256


def build_module() -> ir.Module:
    """`gelu(float *data, int count)`. The module needs no triple or data layout."""
    module = ir.Module("gelu")
    f32, i32 = ir.FloatType(), ir.IntType(32)
    signature = ir.FunctionType(ir.VoidType(), [f32.as_pointer(), i32])
    kernel = ir.Function(module, signature, "gelu")
    kernel.calling_convention = "ptx_kernel"
    data, count = kernel.args
    builder = ir.IRBuilder(kernel.append_basic_block())

    def register(name: str) -> ir.Value:
        intrinsic = f"llvm.nvvm.read.ptx.sreg.{name}.x"
        return builder.call(
            ir.Function(module, ir.FunctionType(i32, []), intrinsic), []
        )

    first = builder.mul(register("ctaid"), register("ntid"))
    index = builder.add(first, register("tid"))
    with builder.if_then(builder.icmp_signed("<", index, count)):
        address = builder.gep(data, [index])
        x = builder.load(address)
        # C's function: gpupasses defines it.
        erff = ir.Function(module, ir.FunctionType(f32, [f32]), "erff")
        erf = builder.call(erff, [builder.fmul(x, f32(math.sqrt(0.5)))])
        half_x = builder.fmul(x, f32(0.5))
        builder.store(builder.fmul(half_x, builder.fadd(erf, f32(1))), address)
    builder.ret_void()
    return module


def launch(ptx: str) -> None:
    import cupy

    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
        print(ptx, file=file, flush=True)
        kernel = cupy.RawModule(path=file.name).get_function("gelu")
    inputs = np.linspace(-4, 4, 10_000, dtype=np.float32)
    data = cupy.asarray(inputs)
    kernel((math.ceil(data.size / BLOCK),), (BLOCK,), (data, np.int32(data.size)))

    expected = [x / 2 * (1 + math.erf(x / math.sqrt(2))) for x in inputs.tolist()]
    error = np.abs(data.get() - expected).max()
    print(f"{data.size} values, at most {error:.1e} from Python's")
    assert error < 1e-6


def main() -> None:
    # The driver compiles this PTX for any GPU from sm_75 on.
    launch(gpupasses.compile(build_module(), arch="sm_75"))


if __name__ == "__main__":
    main()
