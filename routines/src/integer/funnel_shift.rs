//! Funnel shifts at a width that is no power of two. The amount counts modulo the width, and
//! the back ends have no wide remainder for that.

use super::WORD;
use crate::numbers::{Int, Machine};

const PIECE: u32 = 16;

pub fn shift<M: Machine>(is_left: bool, high: Int<M>, low: Int<M>, amount: Int<M>) -> Int<M> {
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

/// `number` modulo its own width. Each 16-bit piece is multiplied by its place value modulo the
/// width, and the sum of those fits in a word at every width that LLVM allows.
fn modulo_width<M: Machine>(number: Int<M>) -> Int<M> {
    let width = number.width();
    let (mut sum, mut weight) = (Int::<M>::constant(number.machine, WORD, 0), 1_u64);
    for place in (0..width).step_by(PIECE as usize) {
        sum = (number >> place).resize_unsigned(PIECE).resize_unsigned(WORD) * weight + sum;
        weight = (weight << PIECE) % u64::from(width);
    }
    sum.urem(width)
}
