//! `frem`, `remainder` and `remquo`, exact for all operands.
//!
//! For any integer q, a - q·b is exact if it is smaller than b, and is then the remainder or the
//! remainder less b. So q comes from an approximate reciprocal, and a comparison with b checks it.
//! That serves quotients up to about 2^19 in `float` and 2^37 in `double`. Larger ones take a loop.

use super::{Function, Library};
use crate::numbers::{Bool, Float, Hardware, Int};

pub fn fmod<M: Hardware + Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    let (a, b) = (x.abs(), y.abs());
    let reciprocal = low_reciprocal(b);
    let rest = subtract_multiple(a, b, reciprocal);
    let usual = make_positive(rest, b);
    let rare = || {
        let is_defined = a.lt(f64::INFINITY) & b.gt(0.0);
        let at_once = is_defined.select(a, a.like(f64::NAN));
        let extreme = || (is_defined & a.ge(b)).if_else(|| scaled_division(a, b), || at_once);
        let range = 2_f64.powi(b.format().bias() / 2);
        let is_moderate = a.lt(range) & b.is_within(range.recip(), range);
        is_moderate.if_else(|| long_division(a, b, reciprocal), extreme)
    };
    (rest.abs().lt(b) & keeps_remainders(b)).if_usual(|| usual, rare).negate_like(x)
}

/// The remainder nearest to zero, and the quotient's sign with its three lowest bits.
pub fn remquo<M: Hardware + Library>(x: Float<M>, y: Float<M>) -> (Float<M>, Int<M>) {
    let (a, b) = (x.abs(), y.abs());
    let (quotient, bits) = a.round_product(b.rough_reciprocal());
    let rest = (-quotient).fma(b, a);
    // Only so far does the word hold the quotient's lowest bits.
    let is_counted = !quotient.reaches(2_f64.powi(b.format().fraction_bits() as i32 - 1));
    let is_usual = (rest + rest).abs().lt(b) & is_counted & keeps_remainders(b);
    let (rest, bits) = is_usual.if_usual(|| (rest, bits), || nearest_remainder(a, b));
    let is_negative = (x.high_word() ^ y.high_word()).slt(0);
    (rest.negate_like(x), is_negative.select(-(bits & 7), bits & 7))
}

/// The last three bits of the quotient one by one, and then the rounding, with ties to even.
fn nearest_remainder<M: Library>(a: Float<M>, b: Float<M>) -> (Float<M>, Int<M>) {
    let first = (a.call_with(Function::Fmod, b * 8.0), a.high_word().like(0));
    let (rest, bits) = [4, 2, 1].into_iter().fold(first, |(rest, bits), bit: i32| {
        let less = b.fma(-f64::from(bit), rest);
        rest.ge(b * f64::from(bit)).select((less, bits + bit), (rest, bits))
    });
    let rounds_up = (rest + rest).gt(b) | ((rest + rest).eq(b) & bits.has_bit(0));
    rounds_up.select((rest - b, bits + 1), (rest, bits))
}

/// Whether no remainder by `b` is flushed. It would lose the sign that says that q was too large.
fn keeps_remainders<M: Library>(b: Float<M>) -> Bool<M> {
    let least = b.smallest_normal() * 2_f64.powi(b.format().fraction_bits() as i32 + 1);
    if b.machine.flushes_subnormals(b.format()) { b.ge(least) } else { b.is_nan().like(true) }
}

/// A little under 1/b, so that q is 0 for every a below b/2, for which a - b would be inexact.
fn low_reciprocal<M: Hardware>(b: Float<M>) -> Float<M> {
    b.rough_reciprocal() * (1.0 - 2_f64.powi(b.by_width(-20, -38)))
}

fn subtract_multiple<M: Hardware>(a: Float<M>, b: Float<M>, reciprocal: Float<M>) -> Float<M> {
    let (quotient, _) = a.round_product(reciprocal);
    (-quotient).fma(b, a)
}

fn make_positive<M: Hardware>(rest: Float<M>, b: Float<M>) -> Float<M> {
    rest.lt(0.0).select(rest + b, rest)
}

/// For a quotient that is large and finite. Each iteration subtracts the multiple that has as many
/// leading bits of the quotient as the reciprocal is sure to get right.
fn long_division<M: Hardware>(a: Float<M>, b: Float<M>, reciprocal: Float<M>) -> Float<M> {
    let digit_bits = a.by_width(17, 35);
    let dropped_bits = a.format().fraction_bits() + 1 - digit_bits;
    let limit = 2_f64.powi(digit_bits as i32);
    let rest = a.machine.repeat(a, |rest| {
        let estimate = (rest * reciprocal).to_bits() + (1_i64 << (dropped_bits - 1));
        let digit = (estimate & (-1_i64 << dropped_bits)).as_float(a.format());
        let rest = (-digit).fma(b, rest);
        (rest, (rest * reciprocal).reaches(limit))
    });
    make_positive(subtract_multiple(rest, b, reciprocal), b)
}

/// The same for all finite a ≥ b > 0, on their significands.
fn scaled_division<M: Hardware>(a: Float<M>, b: Float<M>) -> Float<M> {
    let ((a, a_exponent), (b, b_exponent)) = (a.split_exponent(), b.split_exponent());
    let reciprocal = b.rough_reciprocal();
    let (rest, _) = a.machine.repeat((a, a_exponent - b_exponent), |(rest, bits_left)| {
        let bits = bits_left.smin(a.by_width(20, 36));
        let rest = subtract_multiple(rest * a.like(1.0).add_to_exponent(bits), b, reciprocal);
        ((rest, bits_left - bits), bits_left.sgt(bits))
    });
    make_positive(rest, b).scale(b_exponent)
}
