//! Fixed-point products and quotients, in twice the width. Both round down, as on a CPU.

use super::{Sign, WORD, divide};
use crate::emit::Int;
use crate::target::Target;

/// The operands and the scale, in whole words that hold every intermediate value.
fn widen<'c>(sign: Sign, operands: [Int<'c>; 3]) -> [Int<'c>; 3] {
    let bits = (2 * operands[0].width()).next_multiple_of(WORD);
    operands.map(|operand| sign.resize(operand, bits))
}

fn narrow<'c>(sign: Sign, saturates: bool, wide: Int<'c>, model: Int<'c>) -> Int<'c> {
    let result = wide.resize_unsigned(model.width());
    if !saturates {
        return result;
    }
    let (least, greatest) = sign.limits(model);
    let limit = if sign == Sign::Signed { wide.slt(0).select(least, greatest) } else { greatest };
    sign.resize(result, wide.width()).eq(wide).select(result, limit)
}

pub fn product<'c>(sign: Sign, saturates: bool, a: Int<'c>, b: Int<'c>, scale: Int<'c>) -> Int<'c> {
    let [wide_a, wide_b, scale] = widen(sign, [a, b, scale]);
    let exact = wide_a * wide_b;
    let scaled = if sign == Sign::Signed { exact.ashr(scale) } else { exact >> scale };
    narrow(sign, saturates, scaled, a)
}

pub fn quotient<'c>(
    target: &Target,
    sign: Sign,
    saturates: bool,
    a: Int<'c>,
    b: Int<'c>,
    scale: Int<'c>,
) -> Int<'c> {
    let [wide_a, d, scale] = widen(sign, [a, b, scale]);
    let n = wide_a << scale;
    let mut quotient = divide::quotient(target, sign, n, d);
    if sign == Sign::Signed {
        let was_rounded_up = (n ^ d).slt(0) & (quotient * d).ne(n);
        quotient = quotient - was_rounded_up.to_int(n.width());
    }
    narrow(sign, saturates, quotient, a)
}
