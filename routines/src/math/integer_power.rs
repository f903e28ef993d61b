//! An integer power by repeated squaring, for every format.
//!
//! The power of the exponent's magnitude is inverted last, so signs, zeros and infinities come
//! out as IEEE arithmetic has them, and anything to the 0th is 1. The relative error is at most
//! one rounding for each unit of the exponent. The 16-bit formats compute in `float`.

use super::Library;
use crate::numbers::{Float, Hardware, Int};

/// `base` may be a vector, whose lanes share the scalar `exponent`.
pub fn powi<M: Hardware + Library>(base: Float<M>, exponent: Int<M>) -> Float<M> {
    let machine = base.machine;
    let chain = if machine.may_approximate() { chain } else { chain_like_loop };
    // What is inverted may overflow although the result is finite.
    let power = match machine.known_value(exponent) {
        Some(0) => base.like(1.0),
        Some(1) => base,
        Some(known @ 2..) => chain(base.widened(), known.unsigned_abs()),
        Some(known) => {
            machine.allowing_infinities(|| invert(chain(base.widened(), known.unsigned_abs())))
        }
        None => machine.allowing_infinities(|| power_loop(base.widened(), exponent)),
    };
    power.to(base.format())
}

fn invert<M: Library>(x: Float<M>) -> Float<M> {
    x.like(1.0) / x
}

/// `base` to a positive power, from the exponent's highest bit down.
fn chain<M: Library>(base: Float<M>, exponent: u64) -> Float<M> {
    (0..exponent.ilog2()).rev().fold(base, |power, bit| {
        let square = power * power;
        if exponent >> bit & 1 == 1 { square * base } else { square }
    })
}

/// The same with the products of [`power_loop`], so that knowing the exponent changes no bit.
fn chain_like_loop<M: Library>(base: Float<M>, exponent: u64) -> Float<M> {
    let squares = (0..=exponent.ilog2()).scan(None, |last: &mut Option<Float<M>>, bit| {
        Some((bit, *last.insert(last.map_or(base, |square| square * square))))
    });
    let factors = squares.filter(|(bit, _)| exponent >> bit & 1 == 1).map(|(_, square)| square);
    factors.reduce(|power, square| power * square).expect("a positive exponent")
}

/// An iteration costs more than the two multiplications of one bit, and most exponents have no
/// more bits than this.
const BITS_PER_ITERATION: u32 = 5;

/// A loop over the exponent's bits, from the lowest up.
fn power_loop<M: Library>(base: Float<M>, exponent: Int<M>) -> Float<M> {
    let step = if base.machine.optimizes_for_size() { 1 } else { BITS_PER_ITERATION };
    let exponent = exponent.frozen().resize_signed(exponent.width().max(32));
    let first = (base.like(1.0), base, exponent.magnitude());
    let (power, _, _) = base.machine.repeat(first, |(power, square, bits)| {
        let (power, square) = (0..step).fold((power, square), |(power, square), bit| {
            // With a test for a clear bit, ptxas moves all the bits to predicates at once.
            ((bits & (1 << bit)).eq(0).select(power, power * square), square * square)
        });
        let rest = bits >> step;
        ((power, square, rest), rest.ne(0))
    });
    exponent.slt(0).if_else(|| invert(power), || power)
}
