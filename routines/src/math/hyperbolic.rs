//! The hyperbolic functions and their inverses, of any operand. Where two formulas are needed, both
//! are computed, so the threads of a warp never diverge.

use std::f64::consts::{LN_2, LOG2_E};

use super::coefficients::*;
use super::exponential::half_exp;
use super::logarithm::log1p_of_finite;
use super::steps::divide_extended;
use super::{Function, Library};
use crate::numbers::{Float, Hardware};

/// (e^x + e^-x) / 2.
pub fn cosh<M: Hardware>(x: Float<M>) -> Float<M> {
    let half = half_exp(x.abs());
    // Newton's method would make NaN of the reciprocal of a `double`'s ∞.
    let largest = x.high_word_of(1e30);
    let finite = x.by_width(half, half.with_high_word(half.high_word().smin(largest)));
    finite.reciprocal().fma(0.25, half)
}

/// (e^x - e^-x) / 2, and a polynomial below 1, where that cancels.
pub fn sinh_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let half = half_exp(x.abs());
    let large = half.reciprocal().fma(-0.25, half).with_sign_of(x);
    x.abs().lt(1.0).select(x.odd_series(&SINH_F32), large)
}

/// 1 - 2 / (e^2x + 1), and a polynomial below ⅝, where that cancels.
pub fn tanh_f32<M: Hardware>(x: Float<M>) -> Float<M> {
    let large = ((x.abs() * (2.0 * LOG2_E)).rough_exp2() + 1.0).reciprocal().fma(-2.0, 1.0);
    x.abs().ge(0.625).select(large.with_sign_of(x), x.odd_series(&TANH_F32))
}

/// With x = k ln 2 + r, sinh x = sinh(k ln 2) cosh r + cosh(k ln 2) sinh r.
pub fn sinh_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (a, one) = (x.abs().capped_near(711.0), x.like(1.0));
    let (k, exponent) = a.round_product(x.like(LOG2_E));
    let r = k.fma(-LN_2_F64[1], k.fma(-LN_2_F64[0], a));
    // 2^k alone overflows for the largest finite results, so part of it is applied last.
    let early = exponent.smin(1000);
    let (up, down) = (one.add_to_exponent(early - 1), one.add_to_exponent(-early - 1));
    let (sinh_k, cosh_k, z) = (up - down, up + down, r * r);
    let tail = (cosh_k * r).fma(z.polynomial(&SINH_F64), sinh_k * z.polynomial(&COSH_F64));
    let result = z.fma(tail, cosh_k.fma(r, sinh_k)) * one.add_to_exponent(exponent - early);
    result.with_sign_of(x)
}

/// With x = ½ k ln 2 + r and t = tanh r, tanh x = (2^k - 1 + (2^k + 1) t) / (2^k + 1 + (2^k - 1) t).
/// k is rounded down, so that no term cancels.
pub fn tanh_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    // From here on the result rounds to 1.
    let a = x.abs().capped_near(19.125);
    // 2^k ± 1 is exact up to k = 52. Beyond that r leaves its polynomial's interval, but then
    // hardly affects the result.
    let (k, exponent) = (a.capped_near(18.25) - 0.17).round_product(x.like(2.0 * LOG2_E));
    let r = k.fma(-LN_2_F64[1] / 2.0, k.fma(-LN_2_F64[0] / 2.0, a));
    let t = r.odd_series(&TANH_F64);
    let power = x.like(1.0).add_to_exponent(exponent);
    let (less, more) = (power - 1.0, power + 1.0);
    divide_extended(more.fma_extended(t, less), less.fma_extended(t, more)).with_sign_of(x)
}

/// From here on x² ± 1 rounds to x², and asinh x and acosh x are ln 2x.
const LARGE: f64 = (1 << 30) as f64;

/// log1p(x + x² / (1 + √(1 + x²))), in which nothing cancels.
pub fn asinh<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let a = x.abs();
    let ratio = a * (a.fma(a, 1.0).rough_root() + 1.0).reciprocal();
    let usual = log1p_of_finite(a.fma(ratio, a));
    a.reaches(LARGE).if_rare(|| a.call(Function::Log) + LN_2, || usual).negate_like(x)
}

/// log1p(d + √(d (x + 1))), with d = x - 1.
pub fn acosh<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let d = x - 1.0;
    let usual = log1p_of_finite(d + d.fma(x, d).root_or_zero());
    let rare = || x.lt(1.0).select(x.like(f64::NAN), x.call(Function::Log) + LN_2);
    x.is_within(1.0, LARGE).if_usual(|| usual, rare)
}

/// ½ log1p(2x + 2x² / (1 - x)).
pub fn atanh<M: Hardware>(x: Float<M>) -> Float<M> {
    let (a, twice) = (x.abs(), x.abs() + x.abs());
    let usual = log1p_of_finite(twice.fma(a * (-a + 1.0).reciprocal(), twice)) * 0.5;
    let outside = || x.either(a.eq(1.0), f64::INFINITY, f64::NAN);
    a.reaches(1.0).if_rare(outside, || usual).negate_like(x)
}
