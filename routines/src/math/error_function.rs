//! `erf` and `erfc`, of any operand and with no branch.

use std::f64::consts::LOG2_E;

use super::coefficients::*;
use super::exponential::expm1_of_moderate;
use crate::numbers::{Float, Hardware};

/// A polynomial up to 1, and beyond that one for the exponent of 1 - erf x.
pub fn erf_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let near = x.fma((x * x).polynomial(&ERF_F32), x);
    let far = -x.abs().min(4.0).polynomial(&ERF_FAR_F32).rough_exp2() + 1.0;
    x.abs().gt(1.0).select(far.negate_like(x), near)
}

/// -expm1 of a polynomial, which serves the whole range. From 6 on the result rounds to 1.
pub fn erf_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let a = x.abs().capped_near(6.0);
    expm1_of_moderate((-a).fma(a.polynomial(&ERF_F64), -a)).with_sign_of(x)
}

/// e^(-x²) / (1 + 2x), times a factor between 1 and 1.3 that is a polynomial in x / (x + k). That
/// form is Shepherd and Laframboise's. For a negative x the result is subtracted from 2.
pub fn erfc<M: Hardware>(x: Float<M>) -> Float<M> {
    // From here on the result underflows.
    let a = x.abs().capped_near(x.by_width(10.25, 27.5));
    let t = (a + x.by_width(2.0, 4.0)).reciprocal();
    let series = a.fma(t, -0.5).polynomial(x.by_width(&ERFC_F32, &ERFC_F64));
    let reciprocal = a.fma(2.0, 1.0).reciprocal();
    let residual = (-reciprocal).fma(a + a, -reciprocal + 1.0);
    let ratio = reciprocal.fma((a * t).fma(series, residual), reciprocal);

    // x² is never rounded, since the exponential would magnify that error.
    let (n, exponent) = (a * a).round_product(x.like(-LOG2_E));
    let [ln_2, ln_2_low] = x.by_width(LN_2_F32, LN_2_F64);
    let r = n.fma(-ln_2_low, (-a).fma(a, n * -ln_2));
    let excess = (r * r).fma(r.polynomial(x.by_width(&EXPM1_F32, &EXPM1_F64)), r);
    // The second product rounds a subnormal result.
    let lifted = ratio.fma(excess, ratio) * x.like(2_f64.powi(80)).add_to_exponent(exponent);
    let is_negative = x.has_sign_bit();
    lifted.fma(x.like(2_f64.powi(-80)).with_sign_of(x), x.either(is_negative, 2.0, 0.0))
}
