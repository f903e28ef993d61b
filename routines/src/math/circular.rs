//! `sin`, `cos` and `tan` of any `float` or `double`: a reduction by π/2, then a polynomial or a
//! rational function on [-π/4, π/4]. Also their `pi` forms.

use std::f64::consts::PI;

use super::angle_reduction::{Grid, reduce};
use super::coefficients::*;
use super::steps::divide_extended;
use crate::numbers::{Float, Hardware};

/// The sine and the cosine. Evaluating both polynomials costs less than choosing between their
/// coefficients, so `sin` and `cos` alone use this too.
pub fn sin_cos<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    let (r, quadrant) = reduce(x, x.format(), Grid::RightAngles);
    let z = r * r;
    let sine = r.odd_series(x.by_width(&SIN_F32, &SIN_F64));
    let cosine = z.fma(z.polynomial(x.by_width(&COS_F32, &COS_F64)), 1.0);
    let (sine, cosine) = quadrant.has_bit(0).select((cosine, sine), (sine, cosine));
    (sine.negate_by_bit(quadrant, 1), cosine.negate_by_bit(quadrant + 1, 1))
}

/// A polynomial, and its negative reciprocal in the odd quadrants.
pub fn tan_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (r, quadrant) = reduce(x, x.format(), Grid::RightAngles);
    let tangent = r.odd_series(&TAN_F32);
    quadrant.has_bit(0).select((-tangent).reciprocal(), tangent)
}

/// A rational function, so that the tangent and, in the odd quadrants, the cotangent each take
/// one division.
pub fn tan_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (r, quadrant) = reduce(x, x.format(), Grid::RightAngles);
    let z = r * r;
    let odd = r.cube().fma_extended(z.polynomial(&TAN_NUMERATOR_F64), r);
    let even = z.fma_extended(z.polynomial(&TAN_DENOMINATOR_F64), x.like(1.0));
    let (dividend, divisor) = quadrant.has_bit(0).select((even, odd), (odd, even));
    divide_extended(dividend, divisor).with_sign_of(r).negate_by_bit(quadrant, 0)
}

/// sin πx and cos πx. The reduction by multiples of ½ is exact.
pub fn sin_cos_pi<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    // This subtracts an even integer. Of a huge x it leaves 0 or a power of two.
    let rounder = 2_f64.powi(x.format().fraction_bits() as i32 + 1);
    let a = x.abs() - (x.abs() + rounder - rounder);
    let (n, quadrant) = a.round_product(x.like(2.0));
    let r = n.fma(-0.5, a);
    let z = r * r;
    let sine = r.fma(PI, r * z.polynomial(x.by_width(&SIN_PI_F32, &SIN_PI_F64)));
    let cosine = z.fma(z.polynomial(x.by_width(&COS_PI_F32, &COS_PI_F64)), 1.0);
    let (sine, cosine) = quadrant.has_bit(0).select((cosine, sine), (sine, cosine));
    // C wants the zeros positive, and adding 0 makes them so.
    let sine = (sine.negate_by_bit(quadrant, 1) + 0.0).negate_like(x);
    (sine, cosine.negate_by_bit(quadrant + 1, 1) + 0.0)
}
