//! `asin`, `atan` and `atan2`, of any operands and with no branch.

use std::f64::consts::{FRAC_PI_2, PI};

use gpupasses_bridge::ir::FloatKind;

use super::coefficients::*;
use super::hardware;
use crate::emit::{Bool, Float};

fn one_if<'c>(condition: Bool<'c>, model: Float<'c>) -> Float<'c> {
    condition.select(model.like(1.0), model.like(0.0))
}

/// -√x by Newton's method, for 0 and for normal numbers up to 2.
fn negative_root(x: Float) -> Float {
    let reciprocal = hardware::reciprocal_root(x + x.smallest_normal());
    let half = reciprocal * 0.5;
    (0..2).fold(x * -reciprocal, |root, _| root.fma(root, -x).fma(half, root))
}

/// A polynomial up to ½, and π/2 - 2 asin √((1 - x) / 2) above. Within 2 ULP.
pub fn asin_f64(x: Float) -> Float {
    let is_steep = x.abs().gt(0.5);
    let chord_squared = x.abs().fma(-2.0, 2.0);
    let (s, z) = is_steep.select((negative_root(chord_squared), chord_squared * 0.25), (x, x * x));
    let right_angles = one_if(is_steep, x);
    let tail = (s * z).fma(z.polynomial(&ASIN_F64), right_angles * HALF_PI_F64[1]);
    right_angles.fma(HALF_PI_F64[0], s + tail).with_sign_of(x)
}

/// Turns the point (`run`, `rise`) of the first quadrant back by 0, 1 or 2 times π/4, exactly but
/// for one sum. Returns that count and the tangent of what is left, which is at most ½.
fn turn_back<'c>(rise: Float<'c>, run: Float<'c>) -> (Float<'c>, Float<'c>) {
    let binade = 1 << rise.exponent_shift();
    // The origin counts as lying along the x axis.
    let excess = rise.high_word() - run.high_word().smax(binade);
    let (sine, cosine) = (one_if(excess.sgt(-binade), rise), one_if(excess.slt(binade), rise));
    let eighths = excess.slt(binade).select(sine, rise.like(2.0));
    (eighths, rise.fma(cosine, -run * sine).divide(rise.fma(sine, run * cosine)))
}

/// `eighths` · π/4 + atan t.
fn add_arctangent<'c>(eighths: Float<'c>, t: Float<'c>) -> Float<'c> {
    let z = t * t;
    let tail = (t * z).fma(z.polynomial(&ATAN_F64), eighths * (HALF_PI_F64[1] / 2.0));
    eighths.fma(HALF_PI_F64[0] / 2.0, t + tail)
}

/// A polynomial up to 1, and ±π/2 - atan(1/x) beyond. Within 1.7 ULP.
pub fn atan_f32(x: Float) -> Float {
    let is_steep = x.abs().gt(1.0);
    let t = is_steep.select(hardware::reciprocal(x), x);
    let angle = t.odd_series(&ATAN_F32);
    let [first, second] = HALF_PI_FACTORS_F32;
    is_steep.select(x.like(first).with_sign_of(angle).fma(second, -angle), angle)
}

/// Within 2 ULP.
pub fn atan_f64(x: Float) -> Float {
    let (eighths, t) = turn_back(x.abs().capped_near(1e100), x.like(1.0));
    add_arctangent(eighths, t).with_sign_of(x)
}

/// Within 2 ULP.
pub fn atan2_f64<'c>(y: Float<'c>, x: Float<'c>) -> Float<'c> {
    let (rise, run) = rescale(y.abs(), x.abs());
    let (eighths, t) = turn_back(rise, run);
    // t is NaN for infinities and for the origin, which lie on a multiple of π/4.
    let t = t.reaches(1.0).select(x.unordered(y).select(x.like(f64::NAN), x.like(0.0)), t);
    let eighths = x.has_sign_bit().select(-eighths + 4.0, eighths);
    add_arctangent(eighths, t.negate_like(x)).with_sign_of(y)
}

/// Within 2.5 ULP.
pub fn atan2_f32<'c>(y: Float<'c>, x: Float<'c>) -> Float<'c> {
    by_octant(y, x, rescale(y.abs(), x.abs()), fine_quotient, &ATAN_F32)
}

/// Within 0.52 ULP once rounded.
pub fn atan2_half<'c>(y: Float<'c>, x: Float<'c>) -> Float<'c> {
    by_octant(y, x, (y.abs(), x.abs()), rough_quotient, &ATAN_COARSE_F32)
}

/// Within 0.51 ULP once rounded.
pub fn atan2_bfloat<'c>(y: Float<'c>, x: Float<'c>) -> Float<'c> {
    by_octant(y, x, rescale(y.abs(), x.abs()), rough_quotient, &ATAN_COARSE_F32)
}

/// As `divide`, but an infinite divisor, which makes the residual NaN, gives 0.
fn fine_quotient<'c>(dividend: Float<'c>, divisor: Float<'c>) -> Float<'c> {
    let reciprocal = hardware::reciprocal(divisor);
    let quotient = dividend * reciprocal;
    let residual = (-quotient).fma(divisor, dividend);
    residual.min(f32::MAX.into()).fma(reciprocal, quotient)
}

fn rough_quotient<'c>(dividend: Float<'c>, divisor: Float<'c>) -> Float<'c> {
    dividend * hardware::reciprocal(divisor)
}

/// A polynomial in the smaller side over the larger, reflected into the octant of (x, y).
fn by_octant<'c>(
    y: Float<'c>,
    x: Float<'c>,
    (rise, run): (Float<'c>, Float<'c>),
    divide: fn(Float<'c>, Float<'c>) -> Float<'c>,
    series: &[f64],
) -> Float<'c> {
    let is_steep = rise.gt(run);
    let t = divide(is_steep.select(run, rise), is_steep.select(rise, run));
    // This also settles 0/0 and ∞/∞.
    let t = rise.eq(run).select(one_if(rise.gt(0.0), t), t);
    let angle = t.odd_series(series);
    let angle = is_steep.select(-angle + FRAC_PI_2, angle);
    x.has_sign_bit().select(-angle + PI, angle).negate_like(y)
}

/// Multiplies both by a power of two that gives the larger a normal reciprocal. The top two bits
/// of its exponent choose that power, which takes the larger below 1 only if it is subnormal.
fn rescale<'c>(a: Float<'c>, b: Float<'c>) -> (Float<'c>, Float<'c>) {
    let top_bits = 0b11 << 29;
    let other_bits = (1 << 29) - (2 << a.exponent_shift());
    let larger = match a.kind() {
        FloatKind::Double => a.high_word().smax(b.high_word()),
        _ => a.intrinsic("llvm.maxnum", &[b]).high_word(),
    };
    let factor = a.like(0.0).with_high_word(!larger & top_bits | other_bits);
    (a * factor, b * factor)
}
