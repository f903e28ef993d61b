"""Retargets a function that numba compiled for the CPU, and calls it from a kernel."""

import math
import tempfile

import numba
import numpy as np

import gpupasses

BLOCK = 256


def call_price(spot: float, strike: float, years: float) -> float:
    """Black and Scholes's price of a call option."""
    rate, volatility = 0.02, 0.3
    spread = volatility * math.sqrt(years)
    upper = (math.log(spot / strike) + rate * years) / spread + spread / 2
    received = spot * math.erfc(-upper / math.sqrt(2)) / 2
    paid = strike * math.erfc((spread - upper) / math.sqrt(2)) / 2
    return received - paid * math.exp(-rate * years)


# numba's function takes a pointer for its result and one for an exception before its
# own arguments, and returns a status.
KERNEL = """
declare i32 @"{function}"(ptr, ptr, double, double, double)

define ptx_kernel void @prices(ptr %data, double %strike, double %years) {{
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %size = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %size
  %index = add i32 %first, %thread
  %address = getelementptr double, ptr %data, i32 %index
  %spot = load double, ptr %address
  %exception = alloca ptr
  call i32 @"{function}"(ptr %address, ptr %exception, double %spot, double %strike, double %years)
  ret void
}}
"""


def compile_kernel(arch: str) -> str:
    # A GPU has neither Python's exceptions nor numba's runtime.
    jit = numba.njit("f8(f8, f8, f8)", error_model="numpy", _nrt=False)
    compiled = jit(call_price)
    [signature] = compiled.signatures
    name = compiled.overloads[signature].fndesc.llvm_func_name
    modules = [KERNEL.format(function=name), compiled.inspect_llvm(signature)]
    # `keep` drops the wrappers through which Python calls the function.
    return gpupasses.compile(modules, arch=arch, retarget=True, keep=True)


def launch(ptx: str) -> None:
    import cupy

    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
        print(ptx, file=file, flush=True)
        kernel = cupy.RawModule(path=file.name).get_function("prices")
    spots, strike, years = np.linspace(50, 150, 40 * BLOCK), 100.0, 0.5
    data = cupy.asarray(spots)
    kernel((data.size // BLOCK,), (BLOCK,), (data, strike, years))

    expected = [call_price(spot, strike, years) for spot in spots.tolist()]
    error = np.abs(data.get() - expected).max()
    print(f"{data.size} prices, at most {error:.1e} from Python's")
    assert error < 1e-12


def main() -> None:
    launch(compile_kernel("sm_75"))


if __name__ == "__main__":
    main()
