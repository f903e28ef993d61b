//! The Bessel functions of orders 0 and 1.
//!
//! Below 8 each is a polynomial times one factor for each zero, so the error is relative there too,
//! and few formulas are left for a warp to diverge between. From 8 on they are Hankel's waves, and
//! the error is relative to the amplitude.

use std::f64::consts::FRAC_2_PI;

use super::coefficients::*;
use super::{Function, Library};
use crate::numbers::{Float, Hardware};

/// Where the waves begin.
pub const FAR: f64 = 8.0;
/// Below this, the second kind has its logarithm written out.
const NEAR: f64 = 1.5;

pub fn j0<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let near = || {
        let zeros = x.by_width(&J0_ZEROS_F32, &J0_ZEROS_F64);
        let value = even_part(x, x.by_width(&J0_F32, &J0_F64), zeros);
        x.reaches(2_f64.powi(x.by_width(-12, -26))).select(value, x.like(1.0))
    };
    x.reaches(FAR).if_else(|| waves(x.abs(), 0).0, near)
}

pub fn j1<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let zeros = x.by_width(&J1_ZEROS_F32, &J1_ZEROS_F64);
    let near = || x * even_part(x, x.by_width(&J1_F32, &J1_F64), zeros);
    x.reaches(FAR).if_else(|| waves(x.abs(), 1).0.negate_like(x), near)
}

pub fn y0<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let near = || {
        // Both terms vanish at the first zero. A subnormal x would lose bits in the quotient.
        let [scale, scale_low, log_of_scale] =
            x.by_width(Y0_ZERO_RECIPROCAL_F32, Y0_ZERO_RECIPROCAL_F64);
        let rounded = x * scale;
        let (quotient, correction) = x
            .reaches(x.smallest_normal() * 2_f64.powi(60))
            .select((rounded, x.fma(scale_low, x.fma(scale, -rounded))), (x, x.like(log_of_scale)));
        let z = x * x;
        let series = z.polynomial(x.by_width(&Y0_NEAR_F32, &Y0_NEAR_F64));
        let zero = x.by_width(&Y0_ZERO_SQUARE_F32, &Y0_ZERO_SQUARE_F64);
        let regular = times_zeros(series, zero, |square| x.fma(x, -square));
        let factor = z.polynomial(x.by_width(&Y0_LOG_F32, &Y0_LOG_F64));
        (quotient.call(Function::Log) + correction).fma(factor, regular)
    };
    let zeros = x.by_width(&Y0_ZEROS_F32, &Y0_ZEROS_F64);
    second_kind(x, 0, x.by_width(&Y0_F32, &Y0_F64), zeros, near)
}

pub fn y1<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let near = || {
        let z = x * x;
        let factor = z.polynomial(x.by_width(&Y1_LOG_F32, &Y1_LOG_F64));
        let regular = z.polynomial(x.by_width(&Y1_NEAR_F32, &Y1_NEAR_F64));
        let value = x.fma(x.call(Function::Log).fma(factor, regular), x.like(-FRAC_2_PI) / x);
        x.eq(0.0).select(x.like(f64::NEG_INFINITY), value)
    };
    let zeros = x.by_width(&Y1_ZEROS_F32, &Y1_ZEROS_F64);
    second_kind(x, 1, x.by_width(&Y1_F32, &Y1_F64), zeros, near)
}

/// Multiplies `value` by the `distance` from each zero. That is exact near the zero's first part,
/// and this function takes care of the second.
fn times_zeros<M: Hardware>(
    value: Float<M>,
    zeros: &[f64],
    distance: impl Fn(f64) -> Float<M>,
) -> Float<M> {
    zeros.chunks(2).fold(value, |product, zero| product.fma(distance(zero[0]), product * -zero[1]))
}

/// Around the far end, where the function is least, all terms of the `series` have one sign.
fn even_part<M: Hardware>(x: Float<M>, series: &[f64], squares_of_zeros: &[f64]) -> Float<M> {
    let value = (-x).fma(x, FAR * FAR).polynomial(series);
    times_zeros(value, squares_of_zeros, |square| x.fma(x, -square))
}

fn second_kind<M: Hardware + Library>(
    x: Float<M>,
    order: u8,
    series: &[f64],
    zeros: &[f64],
    near: impl FnOnce() -> Float<M>,
) -> Float<M> {
    let middle = || times_zeros((-x + 5.5).polynomial(series), zeros, |zero| x - zero);
    let outside = || x.ge(FAR).if_else(|| waves(x, order).1, near);
    x.is_within(NEAR, FAR).if_else(middle, outside)
}

/// J and Y of a positive x: (P + iQ) e^i(x - π/4) / √x, turned back by a right angle for order 1.
fn waves<M: Hardware + Library>(x: Float<M>, order: u8) -> (Float<M>, Float<M>) {
    let (p, q): (&[f64], &[f64]) = match order {
        0 => x.by_width((&HANKEL0_P_F32, &HANKEL0_Q_F32), (&HANKEL0_P_F64, &HANKEL0_Q_F64)),
        _ => x.by_width((&HANKEL1_P_F32, &HANKEL1_Q_F32), (&HANKEL1_P_F64, &HANKEL1_Q_F64)),
    };
    let amplitude = x.reciprocal_root();
    let u = amplitude * amplitude;
    let (p, q) = ((u * u).polynomial(p), u * (u * u).polynomial(q));
    let (sine, cosine) = x.call_for_pair(Function::SinCos);
    let (sum, difference) = (sine + cosine, sine - cosine);
    let (real, imaginary) = if order == 0 { (sum, difference) } else { (difference, -sum) };
    let both = (p.fma(real, -q * imaginary) * amplitude, p.fma(imaginary, q * real) * amplitude);
    x.is_infinite().select((x.like(0.0), x.like(0.0)), both)
}
