//! Exponentials of any operand. With x = n log 2 + r, the result is 2^n times a polynomial in r,
//! and one branch leads to the results outside the normal range. NVIDIA's instruction computes the
//! power of r for a `float`, which then needs no branch.

use std::f64::consts::{LOG2_10, LOG2_E};

use super::Library;
use super::coefficients::*;
use crate::numbers::{Float, Format, Hardware, Int, hardware};

pub fn exp<M: Hardware>(x: Float<M>) -> Float<M> {
    scaled_exp(x, 0)
}

/// e^x / 2 for a positive x, which is finite a little longer than e^x.
pub fn half_exp<M: Hardware>(x: Float<M>) -> Float<M> {
    scaled_exp(x, -1)
}

/// e^x · 2^`shift`.
fn scaled_exp<M: Hardware>(x: Float<M>, shift: i32) -> Float<M> {
    if uses_instruction(x) {
        return by_instruction(x, LOG2_E_F32, shift);
    }
    let (r, exponent) = reduce(x, LOG2_E, x.by_width(LN_2_F32, LN_2_F64));
    finish(x, LOG2_E, r, x.by_width(&EXP_F32, &EXP_F64), exponent + shift)
}

pub fn exp2<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    if uses_instruction(x) {
        let flushes = x.machine.flushes_subnormals(x.format());
        return if flushes { hardware::exp2(x) } else { hardware::exp2_with_subnormals(x) };
    }
    let (n, exponent) = x.round_product(x.like(1.0));
    finish(x, 1.0, x - n, x.by_width(&EXP2_F32, &EXP2_F64), exponent)
}

pub fn exp10<M: Hardware>(x: Float<M>) -> Float<M> {
    if uses_instruction(x) {
        return by_instruction(x, LOG2_10_F32, 0);
    }
    let (r, exponent) = reduce(x, LOG2_10, x.by_width(LOG10_2_F32, LOG10_2_F64));
    finish(x, LOG2_10, r, x.by_width(&EXP10_F32, &EXP10_F64), exponent)
}

pub fn expm1<M: Hardware>(x: Float<M>) -> Float<M> {
    let (excess, exponent) = expm1_of_remainder(x);
    let usual = subtract_one(excess, exponent).with_sign_of(x);
    let rare = || x.lt(0.0).select(x.like(-1.0), beyond_normal(x, LOG2_E, excess + 1.0, exponent));
    x.reaches(normal_limit(x, LOG2_E)).if_rare(rare, || usual)
}

/// e^x - 1 where e^x is normal. A zero loses its sign.
pub fn expm1_of_moderate<M: Hardware>(x: Float<M>) -> Float<M> {
    let (excess, exponent) = expm1_of_remainder(x);
    subtract_one(excess, exponent)
}

/// e^r - 1, and n. That is 0 a little further out than usual, where 2^n e^r - 1 would cancel most.
fn expm1_of_remainder<M: Hardware>(x: Float<M>) -> (Float<M>, Int<M>) {
    let word = x.high_word();
    let unless_small = x.with_high_word(x.reaches(13.0 / 32.0).select(word, word.like(0)));
    let (n, exponent) = unless_small.round_product(x.like(LOG2_E));
    let [ln_2, ln_2_low] = x.by_width(LN_2_F32, LN_2_F64);
    let exact = n.fma(-ln_2, x);
    let r = n.fma(-ln_2_low, exact);
    let series = r.polynomial(x.by_width(&EXPM1_F32, &EXPM1_F64));
    (exact + (r * r).fma(series, n * -ln_2_low), exponent)
}

/// 2^`exponent` (1 + `excess`) - 1.
fn subtract_one<M: Hardware>(excess: Float<M>, exponent: Int<M>) -> Float<M> {
    let power = excess.like(1.0).add_to_exponent(exponent);
    excess.fma(power, power - 1.0)
}

fn uses_instruction<M: Hardware>(x: Float<M>) -> bool {
    x.machine.may_approximate() && x.format() == Format::Single
}

/// n is clamped to the normal exponents, and the instruction takes whatever remains.
fn by_instruction<M: Hardware>(x: Float<M>, [log2, log2_low]: [f64; 2], shift: i32) -> Float<M> {
    const LEAST: f64 = -126.0;
    const SPAN: f64 = 253.0;
    let position = x.machine.saturate(x.fma(log2 / SPAN, -LEAST / SPAN).value);
    // The low bits of the sum are the biased exponent.
    let origin = 1.5 * 2_f64.powi(23) + f64::from(127 + shift);
    let shifted = Float::<M>::new(x.machine, position).fma(SPAN, origin + LEAST);
    let r = x.fma(log2_low, x.fma(log2, -shifted + origin));
    hardware::exp2(r) * (shifted.to_bits() << 23).as_float(x.format())
}

/// r and n, for the base that has this logarithm to base 2, and gives 2 that `logarithm_of_two`.
fn reduce<M: Hardware>(x: Float<M>, log2: f64, logarithm_of_two: [f64; 2]) -> (Float<M>, Int<M>) {
    let (n, exponent) = x.round_product(x.like(log2));
    (logarithm_of_two.iter().fold(x, |rest, part| n.fma(-part, rest)), exponent)
}

/// Up to this magnitude the power and half of it are normal.
fn normal_limit<M: Hardware>(x: Float<M>, log2: f64) -> f64 {
    (f64::from(x.format().bias() - 3) / log2).floor()
}

fn finish<M: Hardware>(
    x: Float<M>,
    log2: f64,
    r: Float<M>,
    series: &[f64],
    exponent: Int<M>,
) -> Float<M> {
    let significand = r.fma(r.polynomial(series), 1.0);
    let rare = || beyond_normal(x, log2, significand, exponent);
    x.reaches(normal_limit(x, log2)).if_rare(rare, || significand.add_to_exponent(exponent))
}

fn beyond_normal<M: Hardware>(
    x: Float<M>,
    log2: f64,
    significand: Float<M>,
    exponent: Int<M>,
) -> Float<M> {
    let out_of_range = x.lt(0.0).select(x.like(0.0), x + f64::INFINITY);
    x.reaches(1.5 * normal_limit(x, log2)).select(out_of_range, significand.scale(exponent))
}
