//! An integer power by repeated squaring, for every type and both targets.
//!
//! The power of the exponent's magnitude is inverted last, so signs, zeros and infinities come
//! out as IEEE arithmetic has them, and anything to the 0th is 1. The relative error is at most
//! one rounding for each unit of the exponent. 16-bit types compute in `float`.

use gpupasses_bridge::ir::{FastMath, Value};

use super::lower::Lowering;
use crate::emit::{Float, Int, repeat};

pub fn expand<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (builder, operation) = (lowering.builder(), lowering.operation);
    let (base, exponent) = (lowering.float(operands[0]), Int::new(builder, operands[1]));
    // What is inverted may overflow although the result is finite.
    let may_overflow = operation.flags.without(FastMath::NO_INFS);
    let power = match exponent.value.as_int() {
        Some(0) => base.like(1.0),
        Some(1) => base,
        Some(known @ 2..) => chain(base.widened(), known.unsigned_abs()),
        Some(known) => {
            builder.with_flags(may_overflow, || invert(chain(base.widened(), known.unsigned_abs())))
        }
        None => builder.with_flags(may_overflow, || power_loop(base.widened(), exponent)),
    };
    vec![power.to(operation.kind).value]
}

fn invert(x: Float) -> Float {
    x.like(1.0) / x
}

/// `base` to a positive power, from the exponent's highest bit down.
fn chain(base: Float, exponent: u64) -> Float {
    (0..exponent.ilog2()).rev().fold(base, |power, bit| {
        let square = power * power;
        if exponent >> bit & 1 == 1 { square * base } else { square }
    })
}

/// A turn of the loop costs more than a bit's two multiplications, and most exponents need one.
const BITS_PER_TURN: u32 = 5;

/// A loop over the exponent's bits, shared by all lanes of a vector.
fn power_loop<'c>(base: Float<'c>, exponent: Int<'c>) -> Float<'c> {
    let is_small = base.builder.anchor().function().is_optimized_for_size();
    let bits_per_turn = if is_small { 1 } else { BITS_PER_TURN };
    let exponent = exponent.frozen().resize_signed(exponent.width().max(32));
    let first = (base.like(1.0), base, exponent.magnitude());
    let (power, _, _) = repeat(base.builder, first, |(power, square, bits)| {
        let (power, square) = (0..bits_per_turn).fold((power, square), |(power, square), bit| {
            // Asked this way round, ptxas moves all the bits to predicates at once.
            ((bits & (1 << bit)).eq(0).select(power, power * square), square * square)
        });
        let rest = bits >> bits_per_turn;
        ((power, square, rest), rest.ne(0))
    });
    exponent.slt(0).if_else(|| invert(power), || power)
}
