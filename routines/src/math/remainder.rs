//! `frem`, exact for all operands.
//!
//! For any integer q, a - q·b is exact if it is smaller than b, and is then the remainder or the
//! remainder less b. So q comes from an approximate reciprocal, and a comparison with b checks it.
//! That serves quotients up to about 2^20 in `float` and 2^37 in `double`. Larger ones take a loop.

use crate::numbers::{Float, Hardware};

pub fn fmod<M: Hardware>(x: Float<M>, y: Float<M>) -> Float<M> {
    let (a, b) = (x.abs(), y.abs());
    let rest = subtract_multiple(a, b, low_reciprocal(b));
    let usual = make_positive(rest, b);
    let rare = || {
        let is_defined = a.lt(f64::INFINITY) & b.gt(0.0);
        let at_once = is_defined.select(a, a.like(f64::NAN));
        (is_defined & a.ge(b)).if_else(|| long_division(a, b), || at_once)
    };
    rest.abs().lt(b).if_else(|| usual, rare).negate_like(x)
}

/// A little under 1/b, so that q is 0 for every a below b/2, for which a - b would be inexact.
fn low_reciprocal<M: Hardware>(b: Float<M>) -> Float<M> {
    b.rough_reciprocal() * (1.0 - 2_f64.powi(b.by_width(-22, -50)))
}

fn subtract_multiple<M: Hardware>(a: Float<M>, b: Float<M>, reciprocal: Float<M>) -> Float<M> {
    let (quotient, _) = a.round_product(reciprocal);
    (-quotient).fma(b, a)
}

fn make_positive<M: Hardware>(rest: Float<M>, b: Float<M>) -> Float<M> {
    rest.lt(0.0).select(rest + b, rest)
}

/// For finite a ≥ b > 0. Each iteration removes as many bits of the quotient as the reciprocal
/// is sure to get right.
fn long_division<M: Hardware>(a: Float<M>, b: Float<M>) -> Float<M> {
    let ((a, a_exponent), (b, b_exponent)) = (a.split_exponent(), b.split_exponent());
    let reciprocal = b.rough_reciprocal();
    let (rest, _) = a.machine.repeat((a, a_exponent - b_exponent), |(rest, bits_left)| {
        let bits = bits_left.smin(a.by_width(20, 36));
        let rest = subtract_multiple(rest * a.like(1.0).add_to_exponent(bits), b, reciprocal);
        ((rest, bits_left - bits), bits_left.sgt(bits))
    });
    make_positive(rest, b).scale(b_exponent)
}
