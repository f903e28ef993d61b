//! `sin`, `cos` and `tan` of any `float` or `double`: a reduction by π/2, then a polynomial or a
//! fraction on [-π/4, π/4].

use super::arithmetic::divide_extended;
use super::coefficients::*;
use super::hardware;
use super::reduction::{Grid, reduce};
use crate::emit::Float;

/// Both within 1.6 ULP. Both polynomials cost less than choosing between their coefficients.
pub fn sin_cos(x: Float) -> (Float, Float) {
    let (r, quadrant) = reduce(x, x.kind(), Grid::RightAngles);
    let z = r * r;
    let sine = r.odd_series(x.by_width(&SIN_F32, &SIN_F64));
    let cosine = z.fma(z.polynomial(x.by_width(&COS_F32, &COS_F64)), 1.0);
    let (sine, cosine) = quadrant.has_bit(0).select((cosine, sine), (sine, cosine));
    (sine.negate_by_bit(quadrant, 1), cosine.negate_by_bit(quadrant + 1, 1))
}

/// Within 3.2 ULP.
pub fn tan_f32(x: Float) -> Float {
    let (r, quadrant) = reduce(x, x.kind(), Grid::RightAngles);
    let tangent = r.odd_series(&TAN_F32);
    quadrant.has_bit(0).select(hardware::reciprocal(-tangent), tangent)
}

/// Within 2.5 ULP, which is 2 of the correctly rounded result. As a fraction, the tangent and the
/// cotangent take the same one division.
pub fn tan_f64(x: Float) -> Float {
    let (r, quadrant) = reduce(x, x.kind(), Grid::RightAngles);
    let z = r * r;
    let odd = r.cube().fma_extended(z.polynomial(&TAN_NUMERATOR_F64), r);
    let even = z.fma_extended(z.polynomial(&TAN_DENOMINATOR_F64), x.like(1.0));
    let (dividend, divisor) = quadrant.has_bit(0).select((even, odd), (odd, even));
    divide_extended(dividend, divisor).with_sign_of(r).negate_by_bit(quadrant, 0)
}
