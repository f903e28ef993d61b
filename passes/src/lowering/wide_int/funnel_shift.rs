//! Funnel shifts at a width that is no power of two. The amount counts modulo the width, and
//! the back ends have no wide remainder for that.

use gpupasses_bridge::ir::Opcode;

use super::WORD;
use crate::emit::Int;

const PIECE: u32 = 16;

pub fn shift<'c>(is_left: bool, high: Int<'c>, low: Int<'c>, amount: Int<'c>) -> Int<'c> {
    let width = high.width();
    let amount = modulo_width(amount);
    // The other part moves in two steps, since a shift by the whole width is poison.
    let rest = (amount.like(width - 1) - amount).resize_unsigned(width);
    let amount = amount.resize_unsigned(width);
    if is_left {
        (high << amount) | (low >> 1 >> rest)
    } else {
        (high << 1 << rest) | (low >> amount)
    }
}

/// Sums the pieces of `number`, each weighted by its place modulo the width. A word holds that
/// sum at every width that LLVM allows.
fn modulo_width(number: Int) -> Int {
    let (builder, width) = (number.builder, number.width());
    let (mut sum, mut weight) = (Int::constant(builder, WORD, 0), 1_u64);
    for place in (0..width).step_by(PIECE as usize) {
        sum = (number >> place).resize_unsigned(PIECE).resize_unsigned(WORD) * weight + sum;
        weight = (weight << PIECE) % u64::from(width);
    }
    Int::new(builder, builder.binary(Opcode::URem, sum.value, sum.like(width).value))
}
