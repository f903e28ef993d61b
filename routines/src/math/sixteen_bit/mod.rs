//! The one-operand functions on `half` and `bfloat`, correctly rounded on all 65,536 inputs. Each
//! takes and returns a `float`; `format` says what that is converted from and to.
//!
//! [`checked`] serves any function on any GPU. The others are for NVIDIA's, and faster. Each uses
//! the cheapest formula that leaves only a few results too close to the midpoint of two 16-bit
//! numbers. `tools/tune_sixteen_bit.py` then searches the last bits of the constants until those
//! round the right way too, so there is no table of exceptions. That is why the formulas have
//! factors and terms that cancel on paper.
//!
//! The tuning rests on the exact bits of the hardware's approximations. A GPU with other bits
//! could misround those few results by just over ½ ULP, and miss 0 for the logarithm of 1.

mod checked;
mod tuned;

use std::f64::consts::{LN_2, LOG10_2, PI};

pub use self::checked::checked;
use self::tuned::*;
use super::angle_reduction::{Grid, reduce};
use super::{Function, Library};
use crate::numbers::{Float, Format, Hardware, hardware};

/// The tuned constants of `format`, as numbers like `x`.
fn tuned<M: Hardware>(x: Float<M>, format: Format, half: &[f64], bfloat: &[f64]) -> Vec<Float<M>> {
    let constants = if format == Format::Half { half } else { bfloat };
    let constant = |(index, &number): (usize, &f64)| {
        Float::new(x.machine, x.machine.tuned_constant(index, x.like(number).value))
    };
    constants.iter().enumerate().map(constant).collect()
}

/// The first `N` constants, and the rest.
fn split<T: Copy, const N: usize>(constants: &[T]) -> ([T; N], &[T]) {
    let (first, rest) = constants.split_first_chunk().expect("a constant for each name");
    (*first, rest)
}

/// x · P(x²).
fn odd_polynomial<M: Hardware>(x: Float<M>, coefficients: &[Float<M>]) -> Float<M> {
    x * (x * x).polynomial(coefficients)
}

/// The sine or the cosine, whichever has its `zeros` on that grid. Either is (-1)^n sin r, where r
/// lies in [-π/2, π/2] and is the distance from the nth zero.
fn sinusoid<M: Hardware>(
    x: Float<M>,
    format: Format,
    zeros: Grid,
    series: &[Float<M>],
) -> Float<M> {
    let (r, n) = reduce(x, format, zeros);
    odd_polynomial(r, series).negate_by_bit(n, 0)
}

pub fn sin<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    sinusoid(x, format, Grid::SineZeros, &tuned(x, format, &SIN_HALF, &SIN_BFLOAT))
}

pub fn cos<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    sinusoid(x, format, Grid::CosineZeros, &tuned(x, format, &COS_HALF, &COS_BFLOAT))
}

/// The two reduce to different grids, so they have nothing to share. `x` is not widened.
pub fn sin_cos<M: Library>(x: Float<M>) -> (Float<M>, Float<M>) {
    (x.call(Function::Sin), x.call(Function::Cos))
}

/// Likewise.
pub fn sin_cos_pi<M: Library>(x: Float<M>) -> (Float<M>, Float<M>) {
    (x.call(Function::SinPi), x.call(Function::CosPi))
}

/// For a function whose `float` routine happens to round every operand right, as the tests show.
pub fn unchecked<M: Library>(x: Float<M>, function: Function) -> Float<M> {
    x.call(function)
}

/// No reciprocal root of a `half` is near a midpoint, and every `half` is a normal `float`.
pub fn rsqrt_half<M: Hardware>(x: Float<M>) -> Float<M> {
    hardware::reciprocal_root(x)
}

/// A polynomial on [-π/4, π/4], and its negative reciprocal in the odd quadrants.
pub fn tan<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let (r, quadrant) = reduce(x, format, Grid::RightAngles);
    let tangent = odd_polynomial(r, &tuned(x, format, &TAN_HALF, &TAN_BFLOAT));
    quadrant.has_bit(0).select(hardware::reciprocal(-tangent), tangent)
}

/// x times a polynomial in √(1 - |x|), in which asin x / x is smooth over the whole domain.
pub fn asin<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let series = &tuned(x, format, &ASIN_HALF, &ASIN_BFLOAT);
    x * hardware::root(-x.abs() + 1.0).polynomial(series)
}

/// √(1 - |x|) times a polynomial in |x|, subtracted from π for a negative x.
pub fn acos<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let series = &tuned(x, format, &ACOS_HALF, &ACOS_BFLOAT);
    let (root, ratio) = (hardware::root(-x.abs() + 1.0), x.abs().polynomial(series));
    x.lt(0.0).select((-root).fma(ratio, PI), root * ratio)
}

/// A polynomial up to 1, and ±π/2 - atan(1/x) beyond.
pub fn atan<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let constants = tuned(x, format, &ATAN_HALF, &ATAN_BFLOAT);
    let ([slope, shift, scale], series) = split(&constants);
    let is_steep = x.abs().gt(1.0);
    let angle = odd_polynomial(is_steep.select(hardware::reciprocal(x), x), series);
    is_steep.select(angle.fma(slope, shift.with_sign_of(angle)) * scale, angle)
}

/// 2^(slope · x + shift).
fn exponential<M: Hardware>(x: Float<M>, slope: Float<M>, shift: Float<M>) -> Float<M> {
    hardware::exp2(x.fma(slope, shift))
}

/// (e^x - e^-x) / 2, and a polynomial below 1, where that cancels.
pub fn sinh<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let constants = tuned(x, format, &SINH_HALF, &SINH_BFLOAT);
    let ([slope, shift, scale], series) = split(&constants);
    let large = (exponential(x, slope, shift) - exponential(x, -slope, shift)) * scale;
    x.abs().lt(1.0).select(odd_polynomial(x, series), large)
}

/// (e^x + e^-x) / 2.
pub fn cosh<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let ([slope, shift, scale], _) = split(&tuned(x, format, &COSH_HALF, &COSH_BFLOAT));
    (exponential(x, slope, shift) + exponential(x, -slope, shift)) * scale
}

/// 1 - 2 / (e^2x + 1), and a polynomial below ½, where that cancels.
pub fn tanh<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    let constants = tuned(x, format, &TANH_HALF, &TANH_BFLOAT);
    let ([slope, shift, scale], series) = split(&constants);
    let large = hardware::reciprocal(exponential(x, slope, shift).fma(scale, 1.0)).fma(-2.0, 1.0);
    x.abs().lt(0.5).select(odd_polynomial(x, series), large)
}

/// An exponential whose base is in the slope. For `bfloat` the hardware computes the square root of
/// the result, since it would flush a subnormal result.
fn power<M: Hardware>(x: Float<M>, format: Format, half: [f64; 3], bfloat: [f64; 3]) -> Float<M> {
    let ([slope, shift, scale], _) = split(&tuned(x, format, &half, &bfloat));
    let estimate = exponential(x, slope, shift);
    if format == Format::Half { estimate * scale } else { estimate * scale * estimate }
}

pub fn exp<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    power(x, format, EXP_HALF, EXP_BFLOAT)
}

pub fn exp2<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    power(x, format, EXP2_HALF, EXP2_BFLOAT)
}

pub fn exp10<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    power(x, format, EXP10_HALF, EXP10_BFLOAT)
}

/// The hardware's logarithm times `of_two`, the wanted logarithm of 2. `bfloat` needs no tuning.
fn logarithm<M: Hardware>(x: Float<M>, format: Format, half: [f64; 4], of_two: f64) -> Float<M> {
    if format == Format::BFloat {
        return hardware::log2_with_subnormals(x) * of_two;
    }
    let ([stretch, slope, shift, scale], _) = split(&tuned(x, format, &half, &[]));
    // For x = 1 the terms cancel to 0 only with the hardware's own bits.
    let stretch: Float<M> = Float::new(x.machine, x.machine.hide_constant(stretch.value));
    hardware::log2(x * stretch).fma(slope, shift) * scale
}

pub fn log<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    logarithm(x, format, LOG_HALF, LN_2)
}

pub fn log2<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    logarithm(x, format, LOG2_HALF, 1.0)
}

pub fn log10<M: Hardware>(x: Float<M>, format: Format) -> Float<M> {
    logarithm(x, format, LOG10_HALF, LOG10_2)
}
