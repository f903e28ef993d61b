//! `asin`, `acos`, `atan` and `atan2`, of any operands and with no branch.

use std::f64::consts::{FRAC_PI_2, PI};

use super::coefficients::*;
use crate::numbers::{Bool, Float, Format, Hardware};

fn one_if<M: Hardware>(condition: Bool<M>, model: Float<M>) -> Float<M> {
    model.either(condition, 1.0, 0.0)
}

/// A polynomial up to 0.57, and π/2 - 2 asin √((1 - x) / 2) above. From there on, the second
/// arcsine is below ½, and so has a smaller ULP than the result.
pub fn asin_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let is_steep = x.abs().gt(0.57);
    let s = is_steep.select(x.abs().fma(-0.5, 0.5).root_or_zero(), x.abs());
    let angle = s.odd_series(&ASIN_F32);
    let [first, second] = HALF_PI_FACTORS_F32;
    is_steep.select(x.like(first).fma(second, angle * -2.0), angle).with_sign_of(x)
}

/// The same, with the change at ½.
pub fn asin_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (is_steep, chord, z) = chord(x);
    add_arcsine(one_if(is_steep, x), is_steep.select(-chord, x), z).with_sign_of(x)
}

/// π/2 - asin x up to ½, and 2 asin √((1 - |x|) / 2) above, from π for a negative x.
pub fn acos<M: Hardware>(x: Float<M>) -> Float<M> {
    let (is_steep, chord, z) = chord(x);
    let right_angles = is_steep.select(x.either(x.has_sign_bit(), 2.0, 0.0), x.like(1.0));
    add_arcsine(right_angles, is_steep.select(chord.with_sign_of(x), -x), z)
}

/// Whether |x| exceeds ½, the chord 2 √((1 - |x|) / 2), and the square of the sine to invert.
fn chord<M: Hardware>(x: Float<M>) -> (Bool<M>, Float<M>, Float<M>) {
    let (is_steep, square) = (x.abs().gt(0.5), x.abs().fma(-2.0, 2.0));
    (is_steep, square.root_or_zero(), is_steep.select(square * 0.25, x * x))
}

/// `right_angles` · π/2 + s · asin √z / √z.
fn add_arcsine<M: Hardware>(right_angles: Float<M>, s: Float<M>, z: Float<M>) -> Float<M> {
    let [half_pi, half_pi_low, _] = s.by_width(HALF_PI_F32, HALF_PI_F64);
    let series = z.polynomial(s.by_width(&ASIN_F32, &ASIN_F64));
    right_angles.fma(half_pi, s + (s * z).fma(series, right_angles * half_pi_low))
}

/// Rotates the point (`run`, `rise`) of the first quadrant clockwise by 0, 1 or 2 times π/4, with
/// one rounding. Returns that count and the tangent of the remaining angle, which is at most ½.
fn rotate_back<M: Hardware>(rise: Float<M>, run: Float<M>) -> (Float<M>, Float<M>) {
    let binade = 1 << rise.exponent_shift();
    // The origin counts as lying along the x axis.
    let excess = rise.high_word() - run.high_word().smax(binade);
    let (sine, cosine) = (one_if(excess.sgt(-binade), rise), one_if(excess.slt(binade), rise));
    let eighths = excess.slt(binade).select(sine, rise.like(2.0));
    (eighths, rise.fma(cosine, -run * sine).divide(rise.fma(sine, run * cosine)))
}

/// `eighths` · π/4 + atan t.
fn add_arctangent<M: Hardware>(eighths: Float<M>, t: Float<M>) -> Float<M> {
    let z = t * t;
    let tail = (t * z).fma(z.polynomial(&ATAN_F64), eighths * (HALF_PI_F64[1] / 2.0));
    eighths.fma(HALF_PI_F64[0] / 2.0, t + tail)
}

/// A polynomial up to 1, and ±π/2 - atan(1/x) beyond.
pub fn atan_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let is_steep = x.abs().gt(1.0);
    let t = is_steep.select(x.reciprocal(), x);
    let angle = t.odd_series(&ATAN_F32);
    let [first, second] = HALF_PI_FACTORS_F32;
    is_steep.select(x.like(first).with_sign_of(angle).fma(second, -angle), angle)
}

/// A rotation by a multiple of π/4, then a polynomial up to ½.
pub fn atan_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (eighths, t) = rotate_back(x.abs().capped_near(1e100), x.like(1.0));
    add_arctangent(eighths, t).with_sign_of(x)
}

/// As `atan_f64`, on the point (x, y) reflected into the first quadrant.
pub fn atan2_f64<M: Hardware>(y: Float<M>, x: Float<M>) -> Float<M> {
    let (rise, run) = rescale(y.abs(), x.abs());
    let (eighths, t) = rotate_back(rise, run);
    // t is NaN for infinities and for the origin, which lie on a multiple of π/4.
    let t = t.reaches(1.0).select(x.unordered(y).select(x.like(f64::NAN), x.like(0.0)), t);
    let eighths = x.has_sign_bit().select(-eighths + 4.0, eighths);
    add_arctangent(eighths, t.negate_like(x)).with_sign_of(y)
}

pub fn atan2_f32<M: Hardware>(y: Float<M>, x: Float<M>) -> Float<M> {
    by_octant(y, x, rescale(y.abs(), x.abs()), fine_quotient, &ATAN_F32)
}

/// The reciprocal of every `half` is a normal `float`, so nothing is rescaled.
pub fn atan2_half<M: Hardware>(y: Float<M>, x: Float<M>) -> Float<M> {
    by_octant(y, x, (y.abs(), x.abs()), rough_quotient, &ATAN_COARSE_F32)
}

pub fn atan2_bfloat<M: Hardware>(y: Float<M>, x: Float<M>) -> Float<M> {
    by_octant(y, x, rescale(y.abs(), x.abs()), rough_quotient, &ATAN_COARSE_F32)
}

/// As `divide`, but an infinite divisor, which makes the residual NaN, gives 0.
fn fine_quotient<M: Hardware>(dividend: Float<M>, divisor: Float<M>) -> Float<M> {
    let reciprocal = divisor.reciprocal();
    let quotient = dividend * reciprocal;
    let residual = (-quotient).fma(divisor, dividend);
    residual.min(f64::from(f32::MAX)).fma(reciprocal, quotient)
}

fn rough_quotient<M: Hardware>(dividend: Float<M>, divisor: Float<M>) -> Float<M> {
    dividend * divisor.reciprocal()
}

/// A polynomial in the smaller side over the larger, reflected into the octant of (x, y).
fn by_octant<M: Hardware>(
    y: Float<M>,
    x: Float<M>,
    (rise, run): (Float<M>, Float<M>),
    divide: fn(Float<M>, Float<M>) -> Float<M>,
    series: &[f64],
) -> Float<M> {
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
fn rescale<M: Hardware>(a: Float<M>, b: Float<M>) -> (Float<M>, Float<M>) {
    let top_bits = 0b11 << 29;
    let other_bits = (1 << 29) - (2 << a.exponent_shift());
    let larger = match a.format() {
        Format::Double => a.high_word().smax(b.high_word()),
        _ => a.max(b).high_word(),
    };
    let factor = a.like(0.0).with_high_word(!larger & top_bits | other_bits);
    (a * factor, b * factor)
}
