//! Logarithms of any operand. With x = 2^k (1 + f), ln x = k ln 2 + ln(1 + f). The last term is a
//! polynomial in f, or 2 atanh s with s = f / (2 + f) where that would be too long.

use std::f64::consts::LN_2;

use super::coefficients::*;
use super::steps::Extended;
use crate::numbers::{Float, Format, Hardware, hardware};

/// k and f of a `float`. For 0, ∞, NaN and negative numbers k is the final result, and f is finite.
/// The hardware's logarithm, rounded to an integer, is such a k, and needs no branch.
fn split_f32<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    if !x.machine.may_approximate() {
        let (m, k) = x.split_exponent();
        return (with_special_cases(x, k.signed_to(x.format())), m - 1.0);
    }
    let is_subnormal = x.lt(x.smallest_normal());
    let normal = is_subnormal.select(x * 2_f64.powi(24), x);
    let (k, exponent) = hardware::log2(normal).round_product(x.like(1.0));
    (is_subnormal.select(k - 24.0, k), (normal.add_to_exponent(-exponent) - 1.0).min(1.0))
}

pub fn log_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f) = split_f32(x);
    k.fma(LN_2, (f * f.polynomial(&LOG_F32)).fma(f, f))
}

/// Exact on powers of two.
pub fn log2_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f) = split_f32(x);
    k + f.fma(LOG2_E_F32[0], f * f.fma(f.polynomial(&LOG2_F32), LOG2_E_F32[1]))
}

pub fn log10_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f) = split_f32(x);
    let ([of_e, of_e_low], [of_two, of_two_low]) = (LOG10_E_F32, LOG10_2_F32);
    let tail = f.fma(f.fma(f.polynomial(&LOG10_F32), of_e_low), k * of_two_low);
    k.fma(of_two, f.fma(of_e, tail))
}

/// k, f, and ln(1 + f) - f.
fn parts<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>, Float<M>) {
    let (m, k) = x.split_exponent();
    (k.signed_to(x.format()), m - 1.0, beyond_first_term(m - 1.0, m + 1.0, &ATANH_F64))
}

/// ln(1 + f) - f, as -f²/2 + s (f²/2 + 2 (atanh s - s) / s). The rounding errors of s then affect
/// only a small term.
fn beyond_first_term<M: Hardware, const N: usize>(
    f: Float<M>,
    two_plus_f: Float<M>,
    atanh: &[f64; N],
) -> Float<M> {
    let s = f * two_plus_f.reciprocal();
    let (z, half) = (s * s, f * 0.5);
    let series = z.fma(z.polynomial(&atanh.map(|coefficient| 2.0 * coefficient)), half * f);
    (-half).fma(f, s * series)
}

fn with_special_cases<M: Hardware>(x: Float<M>, logarithm: Float<M>) -> Float<M> {
    let special = || {
        if x.format() == Format::Single && x.machine.may_approximate() {
            // No caller has a subnormal operand here.
            return hardware::log2(x);
        }
        let not_positive = x.eq(0.0).select(x.like(f64::NEG_INFINITY), x.like(f64::NAN));
        x.gt(0.0).select(x.is_infinite().select(x, logarithm), not_positive)
    };
    x.is_positive_normal().if_usual(|| logarithm, special)
}

/// `x * factor + k` with its rounding error, for an integer k and a product below 1. The sum is
/// rebuilt from its distance to k, which is inexact where the sum is below ½.
fn add_to_integer<M: Hardware>(x: Float<M>, factor: f64, k: Float<M>) -> Extended<M> {
    let distance = k - x.fma(factor, k);
    (k - distance, x.fma(factor, distance))
}

/// k ln 2 + f + `tail` in `double`, as a sum whose second part is the much smaller one.
fn add_up<M: Hardware>(k: Float<M>, f: Float<M>, tail: Float<M>) -> (Float<M>, Float<M>) {
    let high = k.fma(LN_2_F64[0], f);
    (high, k.fma(LN_2_F64[1], k.fma(LN_2_F64[0], -high) + f) + tail)
}

/// The logarithm of a positive, finite number as a sum, which for a `double` has 3 more bits.
pub fn log_as_sum<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    if x.format() != Format::Double {
        return (log_f32(x), x.like(-0.0));
    }
    let (k, f, tail) = parts(x);
    add_up(k, f, tail)
}

pub fn log_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (high, low) = log_as_sum(x);
    with_special_cases(x, high + low)
}

pub fn log10_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (k, f, tail) = parts(x);
    let ([of_e, of_e_low], [of_two, of_two_low]) = (LOG10_E_F64, LOG10_2_F64);
    let (high, low) = f.fma_extended(x.like(of_e), k.fma(of_two, 0.0));
    with_special_cases(x, high + tail.fma(of_e, f.fma(of_e_low, k.fma(of_two_low, low))))
}

pub fn log1p<M: Hardware>(x: Float<M>) -> Float<M> {
    with_special_cases(x + 1.0, log1p_of_finite(x).with_sign_of(x))
}

/// ln(1 + x) for a finite x above -1. A zero loses its sign. With 1 + f in [¾, 1½), f is computed
/// from x without error wherever that would matter.
pub fn log1p_of_finite<M: Hardware>(x: Float<M>) -> Float<M> {
    // This is k in the place of an exponent, and so times a power of two.
    let shifted = ((x + 1.0).high_word() - x.high_word_of(0.75)) & (-1 << x.exponent_shift());
    let scaled = |x: Float<M>| x.with_high_word(x.high_word() - shifted);
    // 2^-k alone may be subnormal.
    let f = scaled(x) + scaled(x.like(4.0)).fma(0.25, -1.0);
    if x.format() != Format::Double {
        let unit = LN_2 / f64::from(1 << x.exponent_shift());
        return shifted.signed_to(x.format()).fma(unit, (f * f.polynomial(&LOG1P_F32)).fma(f, f));
    }
    let k = shifted.ashr(x.exponent_shift()).signed_to(x.format());
    let (high, low) = add_up(k, f, beyond_first_term(f, f + 2.0, &ATANH_WIDE_F64));
    high + low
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
