"""Runs the 16-bit routines that `gpupasses-export cuda` prints, on an NVIDIA GPU."""

import importlib
import re
import subprocess
import tempfile
from typing import Any

import numpy as np

try:
    cp: Any = importlib.import_module("cupy")
except ImportError as error:
    raise SystemExit(f"error: needs CuPy and an NVIDIA GPU: {error}") from error

Array = Any
INPUTS = 1 << 16
BLOCK = 256

# A thread has one input, and a row of blocks has one candidate.
ROUTINE_KERNEL = """
extern "C" __global__ void run_{name}(unsigned short *results, const f32 *candidates) {{
  unsigned short input = blockIdx.x * blockDim.x + threadIdx.x, result;
  f32 y = {name}(widen_{fmt}(input), candidates ? candidates + blockIdx.y * {name}_constants : 0);
  asm("cvt.rn.{fmt}.f32 %0, %1;" : "=h"(result) : "f"(y));
  results[blockIdx.y << 16 | input] = result;
}}
"""
COMMON = """
ROUTINE f32 widen_bf16(unsigned short bits) { return f32_from_u32((u32)bits << 16); }
ROUTINE f32 widen_f16(unsigned short bits) {
  f32 x;
  asm("cvt.f32.f16 %0, %1;" : "=f"(x) : "h"(bits));
  return x;
}
extern "C" __global__ void run_log2(f32 *x) { x[blockIdx.x] = lg2_approx_ftz_f32(x[blockIdx.x]); }
"""


class PrintedRoutines:
    def __init__(self, source: str) -> None:
        declared = re.findall(r"enum { (\w+)_constants = ([1-9]\d*) }", source)
        self.constant_counts = {name: int(count) for name, count in declared}
        """Of each routine that has tuned constants, by a name such as `sin_f16`."""
        source += COMMON
        for name in self.constant_counts:
            source += ROUTINE_KERNEL.format(name=name, fmt=name.rpartition("_")[2])
        # CuPy's own compiler would flush subnormal numbers.
        with tempfile.TemporaryDirectory() as folder:
            with open(f"{folder}/routines.cu", "w", encoding="utf-8") as file:
                file.write(source)
            options = ["-cubin", "-arch=native", "-fmad=false", "-w"]
            subprocess.check_call(["nvcc", *options, "routines.cu"], cwd=folder)
            self._module = cp.RawModule(path=f"{folder}/routines.cubin")
            self._module.compile()

    def results(self, name: str, candidates: Array | None = None) -> Array:
        """For each row of constants, or for the present ones, the bits of all results.

        They stay on the GPU. Every NaN is 0x7fff.
        """
        rows = 1 if candidates is None else len(candidates)
        constants = np.uint64(0) if candidates is None else cp.asarray(candidates)
        results = cp.empty((rows, INPUTS), np.uint16)
        kernel = self._module.get_function(f"run_{name}")
        kernel((INPUTS // BLOCK, rows), (BLOCK,), (results, constants))
        return results

    def hardware_log2(self, floats: Array) -> Array:
        values = cp.asarray(floats)
        self._module.get_function("run_log2")((values.size,), (1,), (values,))
        return values.get()
