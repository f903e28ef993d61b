"""The routines of `passes/src/math/builtin/narrow.rs`, operation for operation.

They run on the GPU through CuPy, because the hardware approximations are part of them.
`x` is a row of inputs, and each of the parameters `p` is a column of candidates.
"""

import functools
import importlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from minimax import SINGLE, split
from mpmath import mp

try:
    cp: Any = importlib.import_module("cupy")
except ImportError as error:
    raise SystemExit(f"error: needs CuPy and an NVIDIA GPU: {error}") from error

Array = Any
Parameters = Sequence[Array]
Model = Callable[[Array, Parameters], Array]

f32 = np.float32
ROUNDER = f32(1.5 * 2**23)
REDUCTION_LIMIT = 2.0**17
HALF_PI = [f32(float(part)) for part in split(mp.pi / 2, SINGLE, 2, "d")]


def _instruction(name: str) -> Any:
    body = f'asm("{name}.f32 %0, %1;" : "=f"(y) : "f"(x))'
    return cp.ElementwiseKernel("float32 x", "float32 y", body, name.replace(".", "_"))


ex2, lg2, rcp, sqrt = (
    _instruction(f"{n}.approx.ftz") for n in ("ex2", "lg2", "rcp", "sqrt")
)


def _arithmetic(name: str, operands: str) -> Any:
    """CuPy compiles its own operators to flush subnormal numbers; these do not."""
    registers = ", ".join(f"%{n}" for n in range(len(operands) + 1))
    bound = ", ".join(f'"f"({v})' for v in operands)
    body = f'asm("{name}.rn.f32 {registers};" : "=f"(y) : {bound})'
    inputs = ", ".join(f"float32 {v}" for v in operands)
    return cp.ElementwiseKernel(inputs, "float32 y", body, f"exact_{name}")


fma, mul = _arithmetic("fma", "abc"), _arithmetic("mul", "ab")


def horner(x: Array, p: Parameters) -> Array:
    return functools.reduce(lambda total, c: fma(total, x, c), p[-2::-1], p[-1])


def odd(x: Array, p: Parameters) -> Array:
    return mul(x, horner(x * x, p))


@functools.cache
def _reduced(inputs: bytes, quadrants: int, offset: float) -> tuple[Array, Array]:
    """r = x - (n - offset)·step for a step of `quadrants`·π/2, and whether n is odd."""
    host = np.frombuffer(inputs, f32)
    x, per_step = cp.asarray(host), f32(2 / np.pi / quadrants)
    shifted = fma(x + f32(np.pi * offset) if offset else x, per_step, ROUNDER)
    steps = shifted - ROUNDER - f32(offset)
    r = x
    for part in HALF_PI:
        r = fma(steps, -part * f32(quadrants), r)
    r, is_odd = r.get(), shifted.get().view(np.uint32) % 2 == 1
    step = mp.pi / 2 * quadrants
    for i in np.flatnonzero(np.isfinite(host) & (np.abs(host) >= REDUCTION_LIMIT)):
        n = mp.nint(float(host[i]) / step + offset)
        r[i], is_odd[i] = float(float(host[i]) - (n - offset) * step), int(n) % 2
    return cp.asarray(r), cp.asarray(is_odd)


def _negate_if(condition: Array, value: Array) -> Array:
    return mul(value, cp.where(condition, f32(-1), f32(1)))


def sin(x: Array, p: Parameters, offset: float = 0) -> Array:
    r, is_odd = _reduced(x.get().tobytes(), 2, offset)
    return _negate_if(is_odd, odd(r, p))


def cos(x: Array, p: Parameters) -> Array:
    return sin(x, p, 0.5)


def tan(x: Array, p: Parameters) -> Array:
    r, is_odd = _reduced(x.get().tobytes(), 1, 0)
    tangent = odd(r, p)
    return cp.where(is_odd, rcp(-tangent), tangent)


def asin(x: Array, p: Parameters) -> Array:
    return mul(x, horner(sqrt(1 - abs(x)), p))


def acos(x: Array, p: Parameters) -> Array:
    root, ratio = sqrt(1 - abs(x)), horner(abs(x), p)
    return cp.where(x < 0, fma(-root, ratio, f32(np.pi)), root * ratio)


def atan(x: Array, p: Parameters) -> Array:
    slope, shift, scale, *series = p
    steep = abs(x) > 1
    angle = odd(cp.where(steep, rcp(x), x), series)
    return cp.where(steep, fma(angle, slope, cp.copysign(shift, x)) * scale, angle)


def exp(x: Array, p: Parameters) -> Array:
    slope, shift, scale = p
    return ex2(fma(x, slope, shift)) * scale


def exp_by_squaring(x: Array, p: Parameters) -> Array:
    slope, shift, scale = p
    root = ex2(fma(x, slope, shift))
    return mul(root * scale, root)


def cosh(x: Array, p: Parameters) -> Array:
    slope, shift, scale = p
    return (ex2(fma(x, slope, shift)) + ex2(fma(x, -slope, shift))) * scale


def sinh(x: Array, p: Parameters) -> Array:
    slope, shift, scale, *series = p
    large = (ex2(fma(x, slope, shift)) - ex2(fma(x, -slope, shift))) * scale
    return cp.where(abs(x) < 1, odd(x, series), large)


def tanh(x: Array, p: Parameters) -> Array:
    slope, shift, scale, *series = p
    large = fma(rcp(fma(ex2(fma(x, slope, shift)), scale, f32(1))), f32(-2), f32(1))
    return cp.where(abs(x) < 0.5, odd(x, series), large)


def log(x: Array, p: Parameters) -> Array:
    stretch, slope, shift, scale = p
    return fma(lg2(x * stretch), slope, shift) * scale
