//! `sin`, `cos` and `tan` of any `float` or `double`: a reduction by π/2, then a polynomial or a
//! rational function on [-π/4, π/4].

use super::angle_reduction::{Grid, reduce};
use super::coefficients::*;
use super::steps::divide_extended;
use crate::numbers::{Float, Hardware, hardware};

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
    quadrant.has_bit(0).select(hardware::reciprocal(-tangent), tangent)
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

/// Under `afn`, on a 16-bit format: the hardware's instruction, with no reduction.
pub fn approximate_sin<M: Hardware>(x: Float<M>) -> Float<M> {
    hardware::sin(x.widened()).to(x.format())
}

/// Likewise.
pub fn approximate_cos<M: Hardware>(x: Float<M>) -> Float<M> {
    hardware::cos(x.widened()).to(x.format())
}

/// The quotient of those two.
pub fn approximate_tan<M: Hardware>(x: Float<M>) -> Float<M> {
    let wide = x.widened();
    (hardware::sin(wide) * hardware::reciprocal(hardware::cos(wide))).to(x.format())
}
