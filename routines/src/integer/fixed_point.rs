//! Fixed-point products and quotients, in twice the width. Both round down, as on a CPU.

use super::{Sign, WORD};
use crate::numbers::{Int, Machine};

/// The operands and the scale, in whole words that hold every intermediate value.
fn widen<M: Machine>(sign: Sign, operands: [Int<M>; 3]) -> [Int<M>; 3] {
    let bits = (2 * operands[0].width()).next_multiple_of(WORD);
    operands.map(|operand| sign.resize(operand, bits))
}

fn narrow<M: Machine>(sign: Sign, saturates: bool, wide: Int<M>, model: Int<M>) -> Int<M> {
    let result = wide.resize_unsigned(model.width());
    if !saturates {
        return result;
    }
    let (least, greatest) = sign.limits(model);
    let limit = if sign == Sign::Signed { wide.slt(0).select(least, greatest) } else { greatest };
    sign.resize(result, wide.width()).eq(wide).select(result, limit)
}

pub fn product<M: Machine>(
    sign: Sign,
    saturates: bool,
    a: Int<M>,
    b: Int<M>,
    scale: Int<M>,
) -> Int<M> {
    let [wide_a, wide_b, scale] = widen(sign, [a, b, scale]);
    let exact = wide_a * wide_b;
    let scaled = if sign == Sign::Signed { exact.ashr(scale) } else { exact >> scale };
    narrow(sign, saturates, scaled, a)
}

/// `divide` gives the quotient, rounded toward zero, of two integers of that signedness.
pub fn quotient<M: Machine>(
    sign: Sign,
    saturates: bool,
    a: Int<M>,
    b: Int<M>,
    scale: Int<M>,
    divide: impl FnOnce(Int<M>, Int<M>) -> Int<M>,
) -> Int<M> {
    let [wide_a, d, scale] = widen(sign, [a, b, scale]);
    let n = wide_a << scale;
    let mut quotient = divide(n, d);
    if sign == Sign::Signed {
        let was_rounded_up = (n ^ d).slt(0) & (quotient * d).ne(n);
        quotient = quotient - was_rounded_up.to_int(n.width());
    }
    narrow(sign, saturates, quotient, a)
}
