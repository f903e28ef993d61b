//! Correctly rounded division by a number whose reciprocal is computed ahead.
//!
//! With y = RN(1/d), take q = RN(n·y), r = RN(n - q·d) and q' = RN(q + r·y). If nothing overflows
//! or underflows, q' = RN(n/d).
//!
//! Proof sketch. Let the precision be p, u = 2^-p and Q = n/d, and scale n and d into [1, 2).
//! Then |y - 1/d| ≤ u/2, so e = 1 - d·y has |e| ≤ d·u/2. Suppose Q < 1, where an ULP is u.
//!
//! 1. |Q - q| < 3u/2, and n - q·d is a multiple of 2u². So r is exact if |Q - q| ≤ u, and errs by at
//!    most 2u² otherwise. An exact r gives q + r·y = Q - (Q - q)·e, and any r a sum within 4u² of Q.
//!    So only a Q within 4u² of a midpoint m between two numbers can be rounded wrongly.
//! 2. For such a Q, q is next to m. Otherwise n·|y - 1/d| > u - 4u², which leaves only n = 2 - 4u
//!    and n = 2 - 6u, and their quotients below 1 are close to numbers, not to midpoints.
//! 3. n - m·d is a multiple of u² other than 0, so D = |Q - m| ≥ u²/d. By step 2 r is exact, and the
//!    sum errs by at most (u/2 + D)·d·u/2. That is less than D, because d ≤ 2 - 2u.
//!
//! For Q ≥ 1 an ULP is 2u and |Q - q| < 2u, and step 3 holds with both of its sides doubled.
//!
//! One test of q' establishes the range. An infinite or NaN n, or an overflow of q, makes q' NaN.
//! A q' above the threshold shows that q is normal, and that n is at least 2^2p times the smallest
//! normal number, so that r is normal or 0. Flushing then changes nothing. If d or y is not normal,
//! the threshold is NaN.

use crate::numbers::{Float, Format, Int, Machine};

/// What the divisions by one scalar `float` or `double` share.
#[derive(Clone, Copy)]
pub struct Divisor<M: Machine> {
    negated: Float<M>,
    reciprocal: Float<M>,
    /// The high word of the least quotient that is known to be right, as a `float`.
    threshold: Float<M>,
}

impl<M: Machine> Divisor<M> {
    /// `d` may be any number, but not poison.
    pub fn new(d: Float<M>) -> Self {
        Self { negated: -d, reciprocal: d.like(1.0) / d, threshold: threshold(d) }
    }

    /// `n / d`. It is left to `fallback` if an operand or the quotient is NaN or near an end of the
    /// range, unless `n` is 0. `n` must not be poison.
    pub fn divide(self, n: Float<M>, fallback: impl FnOnce() -> Float<M>) -> Float<M> {
        let estimate = n * self.reciprocal;
        let quotient = estimate.fma(self.negated, n).fma(self.reciprocal, estimate);
        // High words are ordered like `float`s, which a GPU compares faster than `double`s. The
        // largest `double`s then look like NaNs, and take the fallback too.
        let size = quotient.high_word().as_float(Format::Single).abs();
        size.ge(self.threshold).if_else(
            || quotient,
            || {
                let is_zero = n.eq(0.0) & !self.threshold.is_nan();
                is_zero.if_else(|| estimate, fallback)
            },
        )
    }
}

/// It calls no intrinsic, so that it folds for a constant `d`.
fn threshold<M: Machine>(d: Float<M>) -> Float<M> {
    let format = d.format();
    let (bias, precision) = (format.bias(), format.fraction_bits() as i32 + 1);
    let field: Int<M> =
        (d.to_bits() >> format.fraction_bits()).resize_unsigned(32) & (2 * bias + 1);
    let is_usable = (field - 1).ult(2 * bias - 2);

    // Both are exponent fields. The first has two bits to spare for the error of a tiny quotient.
    let for_remainder = field.like(bias + 2 * precision + 3) - field;
    let for_quotient = field.like(precision);
    let least = for_remainder.sgt(for_quotient).select(for_remainder, for_quotient);
    let threshold = (least << (format.fraction_bits() % 32)).as_float(Format::Single);
    is_usable.select(threshold, threshold.like(f64::NAN))
}
