//! Division of 32-bit and 64-bit integers, in ways that are faster than a back end's.

use super::{Divided, Sign, WORD, correct};
use crate::numbers::{Arithmetic, Format, Hardware, Int, hardware};

/// The width of a GPU's integer unit.
pub const HALF_WORD: u32 = WORD / 2;

/// What the divisions by one number share.
///
/// On N bits, m = ⌊(2^N - 1)/d⌋ has 0 < 2^N - m·d ≤ d. So n·m/2^N falls short of n/d by at most
/// n/2^N < 1, and the high half of n·m is the quotient or one less. A multiplier that needs no
/// correction exists, but takes a division of 2N bits to find, which a short loop would not repay.
#[derive(Clone, Copy)]
pub struct Divisor<M: Arithmetic> {
    sign: Sign,
    d: Int<M>,
    magnitude: Int<M>,
    /// Spares each division a negation, since a GPU can multiply and add, but not subtract.
    negated_magnitude: Int<M>,
    multiplier: Int<M>,
}

impl<M: Arithmetic> Divisor<M> {
    /// The magnitudes of `d` and of every dividend must fit in `bits`. `d` may be 0, since the
    /// program might never divide by it, but not poison.
    pub fn new(sign: Sign, bits: u32, d: Int<M>) -> Self {
        let magnitude = sign.magnitude(d).resize_unsigned(bits);
        let nonzero = magnitude.eq(0).select(magnitude.like(1), magnitude);
        let multiplier = magnitude.like(-1).udiv(nonzero);
        Self { sign, d, magnitude, negated_magnitude: -magnitude, multiplier }
    }

    /// It has no shortcut for small 64-bit operands, whose branch would make large ones 40% slower.
    pub fn divide(self, n: Int<M>) -> Divided<M> {
        let bits = self.magnitude.width();
        let dividend = self.sign.magnitude(n).resize_unsigned(bits);
        let quotient = dividend.multiply_high(self.multiplier);
        let rest = dividend + quotient * self.negated_magnitude;
        self.sign.restore(n, self.d, correct((quotient, rest), self.magnitude))
    }
}

/// Divides 64-bit numbers whose magnitudes fit in 32 bits. That division is unsigned, because
/// -2^31 / -1 would overflow a signed one.
pub fn narrowed<M: Arithmetic>(sign: Sign, n: Int<M>, d: Int<M>) -> Divided<M> {
    let [dividend, divisor] = [n, d].map(|x| sign.magnitude(x).resize_unsigned(HALF_WORD));
    sign.restore(n, d, (dividend.udiv(divisor), dividend.urem(divisor)))
}

/// Divides any 64-bit numbers but poison. It tests for small ones, as the back end does.
pub fn general<M: Hardware>(sign: Sign, n: Int<M>, d: Int<M>) -> Divided<M> {
    let high = |x: Int<M>| (x >> HALF_WORD).resize_unsigned(HALF_WORD);
    let are_small = (high(n) | high(d)).eq(0);
    are_small.if_usual(|| narrowed(Sign::Unsigned, n, d), || through_double(sign, n, d))
}

/// Divides any 64-bit numbers, in two digits that are estimated in `double`.
///
/// One Newton step takes the hardware's reciprocal from 19 bits to 38, and never overshoots. It aims
/// 2^-50 too low, which outweighs the roundings of 2^-53 each. So an estimate never exceeds the true
/// quotient, and falls short by less than 2^-37 of it. The first digit leaves a quotient of at most
/// 2^27 + 1, and the second is that or one less.
pub fn through_double<M: Hardware>(sign: Sign, n: Int<M>, d: Int<M>) -> Divided<M> {
    const ALMOST_ONE: f64 = 1.0 - 4.0 * f64::EPSILON;
    // Adding this leaves the nearest integer, less 1, in the low word, and saves a conversion.
    const ROUND_AND_DECREMENT: f64 = ((3_u64 << 51) - 1) as f64;

    let (dividend, divisor) = (sign.magnitude(n), sign.magnitude(d));
    let real = |x: Int<M>| x.unsigned_to(Format::Double);
    let real_divisor = real(divisor);
    let rough = hardware::reciprocal(real_divisor);
    let reciprocal = rough.fma(rough.fma(-real_divisor, ALMOST_ONE), rough);

    let first = (real(dividend) * reciprocal).to_unsigned(WORD);
    let rest = dividend - first * divisor;
    let rounded = real(rest).fma(reciprocal, ROUND_AND_DECREMENT).to_bits();
    let second = rounded.resize_unsigned(HALF_WORD).smax(0).resize_unsigned(WORD);
    sign.restore(n, d, correct((first + second, rest - second * divisor), divisor))
}
