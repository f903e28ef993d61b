//! Logarithms of any operand. With x = 2^k (1 + f), ln x = k ln 2 + ln(1 + f). The last term is a
//! polynomial in f, or 2 atanh s with s = f / (2 + f) where that would be too long.

use std::f64::consts::LN_2;

use super::coefficients::*;
use super::steps::Extended;
use crate::numbers::{Float, Format, Hardware, hardware};

/// k and f. k is the hardware's logarithm, rounded to an integer. For 0, ∞, NaN and negative
/// numbers it is thus the final result, and f is finite, so no special case needs a branch.
fn split_by_hardware<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    let is_subnormal = x.lt(x.smallest_normal());
    let normal = is_subnormal.select(x * 2_f64.powi(24), x);
    let (k, exponent) = hardware::log2(normal).round_product(x.like(1.0));
    (is_subnormal.select(k - 24.0, k), (normal.add_to_exponent(-exponent) - 1.0).min(1.0))
}

pub fn log_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f) = split_by_hardware(x);
    k.fma(LN_2, (f * f.polynomial(&LOG_F32)).fma(f, f))
}

/// Exact on powers of two.
pub fn log2_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f) = split_by_hardware(x);
    k + f.fma(LOG2_E_F32[0], f * f.fma(f.polynomial(&LOG2_F32), LOG2_E_F32[1]))
}

/// k, f, and ln(1 + f) - f. The last is -f²/2 + s (f²/2 + 2 (atanh s - s) / s), in which the
/// rounding errors of s affect only a small term.
fn parts<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>, Float<M>) {
    let (m, k) = x.split_exponent();
    let f = m - 1.0;
    let s = f * (m + 1.0).reciprocal();
    let (z, half) = (s * s, f * 0.5);
    let series = z.fma(z.polynomial(&ATANH_F64.map(|coefficient| 2.0 * coefficient)), half * f);
    (k.signed_to(x.format()), f, (-half).fma(f, s * series))
}

fn with_special_cases<M: Hardware>(x: Float<M>, logarithm: Float<M>) -> Float<M> {
    let special = || {
        let not_positive = x.eq(0.0).select(x.like(f64::NEG_INFINITY), x.like(f64::NAN));
        x.gt(0.0).select(x.is_infinite().select(x, logarithm), not_positive)
    };
    x.is_positive_normal().if_else(|| logarithm, special)
}

/// `x * factor + k` with its rounding error, for an integer k and a product below 1. The sum is
/// rebuilt from its distance to k, which is inexact where the sum is below ½.
fn add_to_integer<M: Hardware>(x: Float<M>, factor: f64, k: Float<M>) -> Extended<M> {
    let distance = k - x.fma(factor, k);
    (k - distance, x.fma(factor, distance))
}

pub fn log_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f, tail) = parts(x);
    let high = k.fma(LN_2_F64[0], f);
    let low = k.fma(LN_2_F64[1], k.fma(LN_2_F64[0], -high) + f);
    with_special_cases(x, high + (low + tail))
}

/// Exact on powers of two.
pub fn log2_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f, tail) = parts(x);
    let (high, low) = add_to_integer(f, LOG2_E_F64[0], k);
    with_special_cases(x, high + tail.fma(LOG2_E_F64[0], f.fma(LOG2_E_F64[1], low)))
}

/// log2 of a positive, finite number, to 29 bits for a `float` and 63 for a `double`.
pub fn log2_extended<M: Hardware>(x: Float<M>) -> Extended<M> {
    let (m, k) = x.split_exponent();
    let (f, reciprocal) = (m - 1.0, (m + 1.0).reciprocal());
    // Adding 0 keeps this product from being fused into a later sum.
    let s = f.fma(reciprocal, 0.0);
    let s_low = (-s).fma(f, s.fma(-2.0, f)) * reciprocal;
    let (atanh, atanh_low) = match x.format() {
        Format::Double => atanh_f64((s, s_low)),
        _ => atanh_f32((s, s_low)),
    };
    let [factor, factor_low] = x.by_width(LOG2_E_F32, LOG2_E_F64).map(|part| 2.0 * part);
    let (high, low) = add_to_integer(atanh, factor, k.signed_to(x.format()));
    (high, atanh_low.fma(factor, atanh.fma(factor_low, low)))
}

fn atanh_f32<M: Hardware>((s, s_low): Extended<M>) -> Extended<M> {
    let z = s * s;
    let (high, low) = (s * z).fma_extended(z.polynomial(&ATANH_F32), s);
    (high, s_low.fma(s.fma(s, 1.0), low))
}

/// A `double` has three more bits of exponent to magnify the error, so s³/3 is extended too.
fn atanh_f64<M: Hardware>((s, s_low): Extended<M>) -> Extended<M> {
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
