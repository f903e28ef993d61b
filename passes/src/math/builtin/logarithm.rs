//! Logarithms. With x = 2^k (1 + f) and s = f / (2 + f), ln x = k ln 2 + 2 atanh s.

use gpupasses_bridge::ir::FloatKind;

use super::arithmetic::Extended;
use super::coefficients::*;
use crate::expr::Float;

/// k, f, and ln(1 + f) - f. The last is -f²/2 + s (f²/2 + 2 (atanh s - s) / s), in which the
/// rounding errors of s count for little.
fn parts(x: Float) -> (Float, Float, Float) {
    let (m, k) = x.split_exponent();
    let f = m - 1.0;
    let s = f * (m + 1.0).reciprocal();
    let (z, half_square) = (s * s, f * 0.5 * f);
    let series = z.fma(z.polynomial(&ATANH_F64.map(|coefficient| 2.0 * coefficient)), half_square);
    (k.signed_to(x.kind()), f, s.fma(series, -half_square))
}

fn with_special_cases<'c>(x: Float<'c>, logarithm: Float<'c>) -> Float<'c> {
    let unusual = || {
        let not_positive = x.eq(0.0).select(x.like(f64::NEG_INFINITY), x.like(f64::NAN));
        x.gt(0.0).select(x.is_infinite().select(x, logarithm), not_positive)
    };
    x.is_positive_normal().if_else(|| logarithm, unusual)
}

/// `x * factor + k` with its rounding error, for an integer k and a product below 1. The sum is
/// rebuilt from its distance to k, which is inexact where the sum is below ½.
fn add_to_integer<'c>(x: Float<'c>, factor: f64, k: Float<'c>) -> Extended<'c> {
    let distance = k - x.fma(factor, k);
    (k - distance, x.fma(factor, distance))
}

/// Within 1 ULP.
pub fn log_f64(x: Float) -> Float {
    let (k, f, tail) = parts(x);
    let high = k.fma(LN_2_F64[0], f);
    let low = k.fma(LN_2_F64[1], k.fma(LN_2_F64[0], -high) + f);
    with_special_cases(x, high + (low + tail))
}

/// Within 1 ULP, and exact on powers of two.
pub fn log2_f64(x: Float) -> Float {
    let (k, f, tail) = parts(x);
    let (high, low) = add_to_integer(f, LOG2_E_F64[0], k);
    with_special_cases(x, high + tail.fma(LOG2_E_F64[0], f.fma(LOG2_E_F64[1], low)))
}

/// log2 of a positive, finite number, to 29 bits for a `float` and 63 for a `double`.
pub fn log2_extended(x: Float) -> Extended {
    let (m, k) = x.split_exponent();
    let (f, reciprocal) = (m - 1.0, (m + 1.0).reciprocal());
    // Adding 0 keeps this product from being fused into a later sum.
    let s = f.fma(reciprocal, 0.0);
    let s_low = (-s).fma(f, s.fma(-2.0, f)) * reciprocal;
    let (atanh, atanh_low) = match x.kind() {
        FloatKind::Double => atanh_f64((s, s_low)),
        _ => atanh_f32((s, s_low)),
    };
    let [factor, factor_low] = x.by_width(LOG2_E_F32, LOG2_E_F64).map(|part| 2.0 * part);
    let (high, low) = add_to_integer(atanh, factor, k.signed_to(x.kind()));
    (high, atanh_low.fma(factor, atanh.fma(factor_low, low)))
}

fn atanh_f32((s, s_low): Extended) -> Extended {
    let z = s * s;
    let (high, low) = (s * z).fma_extended(z.polynomial(&ATANH_F32), s);
    (high, s_low.fma(s.fma(s, 1.0), low))
}

/// A `double` has three more bits of exponent to magnify the error, so s³/3 is extended too.
fn atanh_f64((s, s_low): Extended) -> Extended {
    let z = s * s;
    let cube = s * z;
    let cube_low = s.fma(s, -z).fma(s, s.fma(z, -cube));
    let (high, low) = cube.fma_extended(s.like(THIRD_F64[0]), s);
    let slope = z.fma(s.fma(s, 1.0), 1.0);
    let low = s_low.fma(slope, cube_low.fma(THIRD_F64[0], low));
    let low = cube.fma(z.fma(z.polynomial(&ATANH_TAIL_F64), THIRD_F64[1]), low);
    let sum = high + low;
    (sum, high - sum + low)
}
