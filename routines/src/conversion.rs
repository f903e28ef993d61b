//! Conversions to a floating-point format that a back end lacks or rounds wrongly. They take
//! vectors too.

use crate::integer::Sign;
use crate::numbers::Format::{self, BFloat, Double, Single};
use crate::numbers::{Arithmetic, Float, Int};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    Upward,
    Downward,
}

/// Narrows `x` in any direction, from the conversion that rounds to nearest. That gives one of the
/// two neighbours of `x`, and the bit pattern of the other differs from it by 1.
pub fn narrow<M: Arithmetic>(x: Float<M>, to: Format, rounding: Rounding) -> Float<M> {
    let nearest = x.to(to);
    if rounding == Rounding::NearestEven {
        return nearest;
    }
    // A NaN fails every ordered comparison, and so keeps its bits.
    let magnitude = |narrow: Float<M>| narrow.to(x.format()).abs();
    let bits = nearest.to_bits();
    let toward_zero = magnitude(nearest).gt(x.abs()).select(bits - 1, bits);
    let below = || magnitude(toward_zero.as_float(to));
    let bits = match rounding {
        Rounding::Upward => (below().lt(x.abs()) & x.gt(0.0)).select(toward_zero + 1, toward_zero),
        Rounding::Downward => {
            (below().lt(x.abs()) & x.lt(0.0)).select(toward_zero + 1, toward_zero)
        }
        Rounding::NearestAway => {
            let above = magnitude((toward_zero + 1).as_float(to));
            (x.abs() - below()).eq(above - x.abs()).select(toward_zero + 1, bits)
        }
        Rounding::TowardZero | Rounding::NearestEven => toward_zero,
    };
    bits.as_float(to)
}

/// An integer of 25 bits or more as a `float` that is exact or rounded to odd, so that rounding it
/// again to a 16-bit format gives what one rounding would. The leading 23 bits are kept, and the
/// last of them is set if any lower bit is. In two's complement that rounds a negative number too.
pub fn int_to_odd_single<M: Arithmetic>(sign: Sign, number: Int<M>) -> Float<M> {
    let is_signed = sign == Sign::Signed;
    let leading = if is_signed { number ^ number.ashr(number.width() - 1) } else { number };
    let dropped = (number.like(-1) >> Single.fraction_bits()) >> (leading | 1).leading_zeros();
    let odd = (number | ((number & dropped) + dropped)) & !dropped;
    if is_signed { odd.signed_to(Single) } else { odd.unsigned_to(Single) }
}

/// A `double` as a `float`, likewise exact or rounded to odd.
pub fn double_to_odd_single<M: Arithmetic>(x: Float<M>) -> Float<M> {
    let nearest = x.to(Single);
    let (bits, back) = (nearest.to_bits(), nearest.to(Double));
    let toward_zero = back.abs().gt(x.abs()).select(bits - 1, bits);
    back.eq(x).select(bits, toward_zero | 1).as_float(Single)
}

/// Widens a `bfloat` with integer instructions.
pub fn from_bfloat<M: Arithmetic>(x: Float<M>, to: Format) -> Float<M> {
    (x.to_bits().resize_unsigned(32) << 16).as_float(Single).to(to)
}

/// Rounds a `float` or a `double` to the nearest `bfloat` with integer instructions.
pub fn to_bfloat<M: Arithmetic>(x: Float<M>) -> Float<M> {
    const QUIET_BIT: i32 = 0x40_0000;
    let bits = if x.format() == Double { double_to_odd_single(x) } else { x }.to_bits();
    let to_nearest_even = bits + 0x7fff + ((bits >> 16) & 1);
    let rounded = x.is_nan().select(bits | QUIET_BIT, to_nearest_even);
    (rounded >> 16).resize_unsigned(16).as_float(BFloat)
}
