//! Fifteen functions on `half` and `bfloat`, correctly rounded on all 65,536 inputs.
//!
//! Each computes in `float`, by the cheapest formula that leaves only a few results too close to
//! call. `tools/tune_narrow.py` then chooses the last bits of the constants so that those round
//! the right way too, which takes no table of exceptions. That is why factors and terms that
//! cancel on paper appear here. `tools/narrow_models.py` must mirror every operation.
//!
//! The tuning rests on the exact bits of the hardware's approximations. A GPU with other bits
//! could misround those few results by a hair over ½ ULP, and miss 0 for the log of 1.

use std::f64::consts::{LN_2, LOG10_2, PI};

use gpupasses_bridge::ir::FloatKind;

use super::hardware;
use super::reduction::{Grid, reduce};
use super::tuned::*;
use crate::emit::Float;

fn by_type<T>(kind: FloatKind, half: T, bfloat: T) -> T {
    if kind == FloatKind::Half { half } else { bfloat }
}

/// x · P(x²).
fn odd_polynomial<'c>(x: Float<'c>, coefficients: &[f64]) -> Float<'c> {
    x * (x * x).polynomial(coefficients)
}

/// The wave that rises through every even point of the grid, as one polynomial on [-π/2, π/2].
fn wave<'c>(x: Float<'c>, kind: FloatKind, grid: Grid, coefficients: &[f64]) -> Float<'c> {
    let (r, n) = reduce(x, kind, grid);
    odd_polynomial(r, coefficients).negate_by_bit(n, 0)
}

pub fn sin(x: Float, kind: FloatKind) -> Float {
    wave(x, kind, Grid::SineZeros, by_type(kind, &SIN_HALF, &SIN_BFLOAT))
}

pub fn cos(x: Float, kind: FloatKind) -> Float {
    wave(x, kind, Grid::CosineZeros, by_type(kind, &COS_HALF, &COS_BFLOAT))
}

pub fn tan(x: Float, kind: FloatKind) -> Float {
    let (r, quadrant) = reduce(x, kind, Grid::RightAngles);
    let tangent = odd_polynomial(r, by_type(kind, &TAN_HALF, &TAN_BFLOAT));
    quadrant.has_bit(0).select(hardware::reciprocal(-tangent), tangent)
}

/// asin x / x is smooth in √(1 - |x|) over the whole domain.
pub fn asin(x: Float, kind: FloatKind) -> Float {
    let series: &[f64] = by_type(kind, &ASIN_HALF, &ASIN_BFLOAT);
    x * hardware::root(-x.abs() + 1.0).polynomial(series)
}

/// acos |x| / √(1 - |x|) is smooth in |x|.
pub fn acos(x: Float, kind: FloatKind) -> Float {
    let series: &[f64] = by_type(kind, &ACOS_HALF, &ACOS_BFLOAT);
    let (root, ratio) = (hardware::root(-x.abs() + 1.0), x.abs().polynomial(series));
    x.lt(0.0).select((-root).fma(ratio, PI), root * ratio)
}

/// A polynomial up to 1, and ±π/2 - atan(1/x) beyond.
pub fn atan(x: Float, kind: FloatKind) -> Float {
    let ([slope, shift, scale], series) = three_and_rest(by_type(kind, &ATAN_HALF, &ATAN_BFLOAT));
    let is_steep = x.abs().gt(1.0);
    let angle = odd_polynomial(is_steep.select(hardware::reciprocal(x), x), series);
    is_steep.select(angle.fma(slope, x.like(shift).with_sign_of(angle)) * scale, angle)
}

fn three_and_rest(constants: &[f64]) -> ([f64; 3], &[f64]) {
    ([constants[0], constants[1], constants[2]], &constants[3..])
}

/// 2^(slope · x + shift).
fn exponential(x: Float, slope: f64, shift: f64) -> Float {
    hardware::exp2(x.fma(slope, shift))
}

/// (e^x - e^-x) / 2, and a polynomial below 1, where that cancels.
pub fn sinh(x: Float, kind: FloatKind) -> Float {
    let ([slope, shift, scale], series) = three_and_rest(by_type(kind, &SINH_HALF, &SINH_BFLOAT));
    let large = (exponential(x, slope, shift) - exponential(x, -slope, shift)) * scale;
    x.abs().lt(1.0).select(odd_polynomial(x, series), large)
}

pub fn cosh(x: Float, kind: FloatKind) -> Float {
    let [slope, shift, scale] = by_type(kind, COSH_HALF, COSH_BFLOAT);
    (exponential(x, slope, shift) + exponential(x, -slope, shift)) * scale
}

/// 1 - 2 / (e^2x + 1), and a polynomial below ½, where that cancels.
pub fn tanh(x: Float, kind: FloatKind) -> Float {
    let ([slope, shift, scale], series) = three_and_rest(by_type(kind, &TANH_HALF, &TANH_BFLOAT));
    let large = hardware::reciprocal(exponential(x, slope, shift).fma(scale, 1.0)).fma(-2.0, 1.0);
    x.abs().lt(0.5).select(odd_polynomial(x, series), large)
}

/// For `bfloat` the hardware gives the root of the result, which is never subnormal.
fn power(x: Float, kind: FloatKind, half: [f64; 3], bfloat: [f64; 3]) -> Float {
    let [slope, shift, scale] = by_type(kind, half, bfloat);
    let estimate = exponential(x, slope, shift);
    if kind == FloatKind::Half { estimate * scale } else { estimate * scale * estimate }
}

pub fn exp(x: Float, kind: FloatKind) -> Float {
    power(x, kind, EXP_HALF, EXP_BFLOAT)
}

pub fn exp2(x: Float, kind: FloatKind) -> Float {
    power(x, kind, EXP2_HALF, EXP2_BFLOAT)
}

pub fn exp10(x: Float, kind: FloatKind) -> Float {
    power(x, kind, EXP10_HALF, EXP10_BFLOAT)
}

/// `bfloat` needs no tuning.
fn logarithm(
    x: Float,
    kind: FloatKind,
    [stretch, slope, shift, scale]: [f64; 4],
    of_two: f64,
) -> Float {
    match kind {
        // The terms cancel to 0 for x = 1 only with the hardware's bits.
        FloatKind::Half => {
            hardware::log2(x * hardware::unfoldable(x, stretch)).fma(slope, shift) * scale
        }
        _ => hardware::log2_with_subnormals(x) * of_two,
    }
}

pub fn log(x: Float, kind: FloatKind) -> Float {
    logarithm(x, kind, LOG_HALF, LN_2)
}

pub fn log2(x: Float, kind: FloatKind) -> Float {
    logarithm(x, kind, LOG2_HALF, 1.0)
}

pub fn log10(x: Float, kind: FloatKind) -> Float {
    logarithm(x, kind, LOG10_HALF, LOG10_2)
}
