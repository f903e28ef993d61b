//! 128-bit division. The quotient is found in at most three digits, each estimated in `double`.
//!
//! With u = 2^-53, converting the two operands errs by 2u each, and the reciprocal and two
//! products by u each. The reciprocal is reduced by 8u, so an estimate never exceeds the true
//! quotient q and falls short of it by less than 2^-49 q. No remainder is therefore negative,
//! and the quotient still to be found shrinks like this:
//!
//! | After the digit at | It is below |
//! |---|---|
//! | bit 80 | 2^80 + 2^79 |
//! | bit 32 | 2^32 + 2^32 |
//! | bit 0, given that it was below 2^48 | 1 + 1/2, which one comparison settles |

use super::{Divided, Sign, WORD, correct};
use crate::numbers::{Float, Format, Int, Machine};

pub const BITS: u32 = 128;
const UNDERESTIMATE: f64 = 1.0 - 4.0 * f64::EPSILON;
const LAST_DIGIT_BITS: i32 = 48;

/// The quotient, rounded toward zero, and the remainder. Both operands have [`BITS`] bits.
pub fn divide<M: Machine>(sign: Sign, n: Int<M>, d: Int<M>) -> Divided<M> {
    sign.restore(n, d, divide_unsigned(sign.magnitude(n), sign.magnitude(d)))
}

fn to_double<M: Machine>(number: Int<M>) -> Float<M> {
    let [high, low] =
        [number >> WORD, number].map(|x| x.resize_unsigned(WORD).unsigned_to(Format::Double));
    high.fma(2_f64.powi(WORD as i32), low)
}

fn divide_unsigned<M: Machine>(n: Int<M>, d: Int<M>) -> Divided<M> {
    let divisor = to_double(d);
    let reciprocal = divisor.like(1.0) / divisor * UNDERESTIMATE;
    let estimate = |rest: Int<M>| to_double(rest) * reciprocal;
    let take_digit = |(quotient, rest): (Int<M>, Int<M>), estimate: Float<M>, position: i32| {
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
    correct(take_digit(state, last, 0), d)
}
