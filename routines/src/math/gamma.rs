//! The gamma function and its logarithm, of any operand. A negative one is reflected, on the branch
//! for the rare cases: Γ(-a) Γ(a) = π / (a sin(-πa)).

use std::f64::consts::PI;

use super::coefficients::*;
use super::logarithm::{log_as_sum, log2_extended};
use super::{Function, Library};
use crate::numbers::{Float, Format, Hardware, Int};

/// A numerator, a denominator, and a power of two that multiplies their quotient.
type ScaledFraction<M> = (Float<M>, Float<M>, Int<M>);

/// Below this magnitude Γ(x) is 1/x.
const TINY: f64 = 1.0 / (1_u64 << 60) as f64;

/// Stirling's formula. A `double` below 16 takes the recurrence, which is faster there but has too
/// many roundings for a `float`'s bound. Small factorials are exact.
pub fn tgamma<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    // From here on the result overflows, or for a negative operand underflows.
    let a = x.abs().capped_near(x.by_width(46.0, 188.0));
    let (fraction, is_small_factorial) = match x.format() {
        Format::Double => (a.reaches(16.0).if_else(|| stirling(a), || recurrence(a)), None),
        _ => (stirling(a), Some(x.round_product(x.like(1.0)).0.eq(x))),
    };
    let (numerator, denominator, exponent) = fraction;
    let quotient = numerator.divide(denominator);

    let reflected = || {
        let sine = x.call(Function::SinPi);
        let magnitude = (denominator / a * PI / (sine * numerator)).scale(-exponent);
        sine.eq(0.0).select(x.like(f64::NAN), magnitude)
    };
    let positive = || match is_small_factorial {
        Some(is_whole) => {
            (is_whole & a.lt(16.0)).if_else(|| step_down(a).1, || quotient.scale(exponent))
        }
        None => quotient.scale(exponent),
    };
    let rare = || a.lt(TINY).if_else(|| x.like(1.0) / x, || x.lt(0.0).if_else(reflected, positive));
    let is_in_range = x.is_within(TINY, x.by_width(35.0, 171.0));
    let is_usual = is_small_factorial.map_or(is_in_range, |is_whole| is_in_range & !is_whole);
    is_usual.if_usual(|| quotient.add_to_exponent(exponent), rare)
}

/// a Γ(a) is (t/e)^t for t = a + ½, times a factor that hardly varies. The exponent needs extended
/// precision, and the error of rounding t.
fn stirling<M: Hardware>(a: Float<M>) -> ScaledFraction<M> {
    let t = a + 0.5;
    let (logarithm, logarithm_low) = log2_extended(t);
    let [log2_e, log2_e_low] = a.by_width(SHORT_LOG2_E_F32, SHORT_LOG2_E_F64);
    let slope = logarithm - log2_e;
    let slope_low = (logarithm - (slope + log2_e)) + (logarithm_low - log2_e_low);
    let factor = (a + 1.0).reciprocal().polynomial(a.by_width(&GAMMA_F32, &GAMMA_F64));
    let rest = t.fma(slope_low, (a - (t - 0.5)).fma(logarithm, factor));
    let (n, exponent) = t.fma(slope, rest).round_product(a.like(1.0));
    let r = t.fma(slope, -n) + rest;
    (r.fma(r.polynomial(a.by_width(&EXP2_F32, &EXP2_F64)), 1.0), a, exponent + 1)
}

/// A y below 1½, and Γ(a) / Γ(y). Each iteration takes two factors.
fn step_down<M: Hardware>(a: Float<M>) -> (Float<M>, Float<M>) {
    let first = (a, a.like(1.0));
    let in_pairs = || {
        a.machine.repeat(first, |(y, product)| {
            let y = y - 2.0;
            ((y, product * y.fma(y, y)), y.reaches(2.5))
        })
    };
    let (y, product) = a.reaches(2.5).if_else(in_pairs, || first);
    y.reaches(1.5).select((y - 1.0, product * (y - 1.0)), (y, product))
}

/// Γ(a) = (a - 1) Γ(a - 1), down to a polynomial for the reciprocal around 1.
fn recurrence<M: Hardware>(a: Float<M>) -> ScaledFraction<M> {
    let (y, product) = step_down(a);
    let (f, divisor) = y.reaches(0.5).select((y - 1.0, a.like(1.0)), (y, y));
    let denominator = (divisor * f).fma(f.polynomial(&RECIPROCAL_GAMMA_F64), divisor);
    (product, denominator, a.high_word().like(0))
}

/// Stirling's series from 4 on. Below that, a polynomial times the factors that vanish at 1 and 2;
/// below ¾ it gives ln Γ(a + 1). Near the zeros on the negative axis the error is absolute.
pub fn lgamma<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let a = x.abs();
    let (logarithm, logarithm_low) = log_as_sum(a);
    let large = || {
        let u = a.reciprocal();
        let series = (u * u).polynomial(x.by_width(&STIRLING_F32, &STIRLING_F64));
        (a - 0.5).fma(logarithm - 1.0 + logarithm_low, u.fma(series, STIRLING_OFFSET_F64[0]))
    };
    let small = || {
        let is_direct = a.reaches(0.75);
        let d = a - x.either(is_direct, 1.0, 0.0);
        let v = (d - 0.75) * (d + 2.75).reciprocal();
        let series = v.polynomial(x.by_width(&LOG_GAMMA_F32, &LOG_GAMMA_F64));
        let subtracted = is_direct.select(x.like(0.0), -(logarithm + logarithm_low));
        d.fma(d, -d).fma(series, subtracted)
    };
    let usual = a.reaches(4.0).if_else(large, small);
    let rare = || {
        let [ln_pi, ln_pi_low] = x.by_width(LN_PI_F32, LN_PI_F64);
        let sine = a.call(Function::SinPi).abs();
        let (high, low) = log_as_sum(a * sine);
        let reflected = (-high + ln_pi) - (usual + (low - ln_pi_low));
        let finite = x.lt(-TINY).select(reflected, usual);
        (sine.eq(0.0) | a.is_infinite()).select(x.like(f64::INFINITY), x.is_nan().select(x, finite))
    };
    x.is_positive_normal().if_usual(|| usual, rare)
}

/// `lgamma`, and the sign of the gamma function. That is negative at -0, and between each odd
/// negative integer and the next integer above it.
pub fn lgamma_with_sign<M: Library>(x: Float<M>) -> (Float<M>, Int<M>) {
    let (whole, half) = (x.trunc(), x.trunc() * 0.5);
    let is_between = whole.ne(x) & half.trunc().eq(half);
    let is_negative = x.to_bits().slt(0) & (is_between | x.eq(0.0));
    let one = Int::<M>::constant(x.machine, 32, 1);
    (x.call(Function::Lgamma), is_negative.select(-one, one))
}
