//! Division of up to 128 bits, by at most three quotient digits that `double` estimates.
//!
//! With u = 2^-53, converting the two operands errs by 2u each, and the reciprocal and two
//! products by u each. The reciprocal is lowered by 8u, so an estimate never exceeds the true
//! quotient q and falls short of it by less than 2^-49 q. No remainder is therefore negative,
//! and the quotient still to be found shrinks like this:
//!
//! | After the digit at | It is below |
//! |---|---|
//! | bit 80 | 2^80 + 2^79 |
//! | bit 32 | 2^32 + 2^32 |
//! | bit 0, given that it was below 2^48 | 1 + 1/2, which one comparison settles |

use gpupasses_bridge::ir::{FloatKind, Opcode};

use super::{Sign, WORD};
use crate::emit::supplied;
use crate::emit::{Bool, Float, Int};
use crate::target::Target;

const BITS: u32 = 128;
const LOWERING: f64 = 1.0 - 4.0 * f64::EPSILON;
const LAST_DIGIT_BITS: i32 = 48;

/// Whether the back end's division by the scalar `divisor` is to be kept: its instruction for a
/// word, its shifts for a power of two, and its loop beyond the width that this routine has.
pub fn suits_back_end(divisor: Int) -> bool {
    let is_number = divisor.value.is_constant() && divisor.value.opcode().is_none();
    !(WORD + 1..=BITS).contains(&divisor.width())
        || (is_number && (divisor & (divisor - 1)).value.is_zero())
}

pub fn quotient<'c>(target: &Target, sign: Sign, n: Int<'c>, d: Int<'c>) -> Int<'c> {
    let opcode = if sign == Sign::Signed { Opcode::SDiv } else { Opcode::UDiv };
    emit(target, sign, opcode, n, d)
}

pub fn remainder<'c>(target: &Target, sign: Sign, n: Int<'c>, d: Int<'c>) -> Int<'c> {
    let opcode = if sign == Sign::Signed { Opcode::SRem } else { Opcode::URem };
    emit(target, sign, opcode, n, d)
}

fn emit<'c>(target: &Target, sign: Sign, opcode: Opcode, n: Int<'c>, d: Int<'c>) -> Int<'c> {
    let builder = n.builder;
    if suits_back_end(d) {
        return Int::new(builder, builder.binary(opcode, n.value, d.value));
    }
    let wants_quotient = matches!(opcode, Opcode::SDiv | Opcode::UDiv);
    let part = if wants_quotient { "quotient" } else { "remainder" };
    let name = format!("{}_{part}_i{BITS}", sign.name());
    let arguments = [n, d].map(|operand| sign.resize(operand, BITS).value);
    let ty = builder.context().int(BITS);
    let routine = supplied::routine(builder, target, &name, ty.function(&[ty, ty]), |parameters| {
        let (n, d) = (Int::new(builder, parameters[0]).frozen(), Int::new(builder, parameters[1]));
        let (quotient, remainder) =
            if sign == Sign::Signed { divide_signed(n, d) } else { divide_unsigned(n, d) };
        if wants_quotient { quotient.value } else { remainder.value }
    });
    Int::new(builder, builder.call(routine, &arguments).value()).resize_unsigned(n.width())
}

fn divide_signed<'c>(n: Int<'c>, d: Int<'c>) -> (Int<'c>, Int<'c>) {
    let negate_if = |is_negative: Bool<'c>, x: Int<'c>| is_negative.select(-x, x);
    let (quotient, remainder) = divide_unsigned(n.magnitude(), d.magnitude());
    (negate_if((n ^ d).slt(0), quotient), negate_if(n.slt(0), remainder))
}

fn to_double(number: Int) -> Float {
    let [high, low] =
        [number >> WORD, number].map(|x| x.resize_unsigned(WORD).unsigned_to(FloatKind::Double));
    high.fma(2_f64.powi(WORD as i32), low)
}

fn divide_unsigned<'c>(n: Int<'c>, d: Int<'c>) -> (Int<'c>, Int<'c>) {
    let divisor = to_double(d);
    let reciprocal = divisor.like(1.0) / divisor * LOWERING;
    let estimate = |rest: Int<'c>| to_double(rest) * reciprocal;
    let take_digit = |(quotient, rest): (Int<'c>, Int<'c>), estimate: Float<'c>, position: i32| {
        let digit = (estimate * 2_f64.powi(-position)).to_unsigned(WORD).resize_unsigned(BITS);
        (quotient + (digit << position), rest - ((digit * d) << position))
    };

    let (start, first) = ((n.like(0), n), estimate(n));
    let (state, last) = first.ge(2_f64.powi(LAST_DIGIT_BITS)).if_else(
        || {
            let state = take_digit(start, first, 80);
            let state = take_digit(state, estimate(state.1), 32);
            (state, estimate(state.1))
        },
        || (start, first),
    );
    let (quotient, rest) = take_digit(state, last, 0);
    let is_short = rest.uge(d);
    (quotient + is_short.to_int(BITS), is_short.select(rest - d, rest))
}
