//! `frem`, exact for all operands.
//!
//! For any integer q, a - q·b is exact if it is smaller than b, and is then the remainder or the
//! remainder less b. So q comes from an approximate reciprocal, and the outcome checks itself.
//! That serves quotients up to about 2^20 in `float` and 2^37 in `double`. Larger ones take a loop.

use crate::emit::{Float, repeat};

pub fn fmod<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    let (a, b) = (x.abs(), y.abs());
    let rest = subtract_multiple(a, b, low_reciprocal(b));
    let usual = make_positive(rest, b);
    let unusual = || {
        let is_defined = a.lt(f64::INFINITY) & b.gt(0.0);
        let at_once = is_defined.select(a, a.like(f64::NAN));
        (is_defined & a.ge(b)).if_else(|| long_division(a, b), || at_once)
    };
    rest.abs().lt(b).if_else(|| usual, unusual).negate_like(x)
}

/// A little under 1/b, so that q is 0 for every a below b/2, for which a - b would be inexact.
fn low_reciprocal(b: Float) -> Float {
    b.rough_reciprocal() * (1.0 - 2_f64.powi(b.by_width(-22, -50)))
}

fn subtract_multiple<'c>(a: Float<'c>, b: Float<'c>, reciprocal: Float<'c>) -> Float<'c> {
    let (quotient, _) = a.round_product(reciprocal);
    (-quotient).fma(b, a)
}

fn make_positive<'c>(rest: Float<'c>, b: Float<'c>) -> Float<'c> {
    rest.lt(0.0).select(rest + b, rest)
}

/// For finite a ≥ b > 0. Each turn retires as many bits as the reciprocal is sure to get right.
fn long_division<'c>(a: Float<'c>, b: Float<'c>) -> Float<'c> {
    let ((a, a_exponent), (b, b_exponent)) = (a.split_exponent(), b.split_exponent());
    let reciprocal = b.rough_reciprocal();
    let (rest, _) = repeat(a.builder, (a, a_exponent - b_exponent), |(rest, bits_left)| {
        let bits = bits_left.smin(a.by_width(20, 36));
        let rest = subtract_multiple(rest * a.like(1.0).add_to_exponent(bits), b, reciprocal);
        ((rest, bits_left - bits), bits_left.sgt(bits))
    });
    make_positive(rest, b).scale(b_exponent)
}
