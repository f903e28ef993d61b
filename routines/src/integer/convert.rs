//! Conversions between wide integers and floating point. They work on the bits alone, so there
//! is one rounding, and all four formats take the same path on every GPU.

use super::{Sign, WORD};
use crate::numbers::{Float, Format, Int, Machine};

/// Rounds to nearest, ties to even. `number` is wider than a [`WORD`].
pub fn to_float<M: Machine>(sign: Sign, number: Int<M>, format: Format) -> Float<M> {
    let number = sign.resize(number, number.width().next_multiple_of(WORD));
    let bits = match sign {
        Sign::Unsigned => encode(number, format),
        Sign::Signed => {
            encode(number.magnitude(), format) | (number.slt(0).to_int(WORD) << (format.bits() - 1))
        }
    };
    bits.resize_unsigned(format.bits()).as_float(format)
}

/// The bits of the number nearest to `magnitude`, in a word.
fn encode<M: Machine>(magnitude: Int<M>, format: Format) -> Int<M> {
    let (width, fraction_bits) = (magnitude.width(), format.fraction_bits());
    let zeros = (magnitude | 1).leading_zeros();
    let aligned = magnitude << zeros;
    let top = (aligned >> (width - WORD)).resize_unsigned(WORD);
    let sticky = (aligned << WORD).ne(0).to_int(WORD);

    let significand = top >> (WORD - 1 - fraction_bits);
    let dropped = (top << (fraction_bits + 1)) | sticky;
    // An odd significand turns a tie into more than half.
    let rounds_up = (dropped | (significand & 1)).ugt(1_u64 << (WORD - 1));

    // The leading one adds 1 to the exponent's field, and so does a carry out of the fraction.
    let exponent = top.like(width - 1) - zeros.resize_unsigned(WORD);
    let field = (exponent + (format.bias() - 1)) << fraction_bits;
    let finite = field + significand + rounds_up.to_int(WORD);
    let bits = exponent.ugt(format.bias()).select(top.like(format.infinity_bits()), finite);
    top.eq(0).select(top, bits)
}

/// Rounds toward zero. Out of range the result is the nearest limit and 0 for NaN if it
/// `saturates`, and otherwise some value that is not poison.
pub fn from_float<M: Machine>(sign: Sign, saturates: bool, x: Float<M>, width: u32) -> Int<M> {
    let (format, bits) = (x.format(), x.to_bits());
    let is_negative = bits.slt(0);
    let absolute = (bits & (bits.like(-1) >> 1)).resize_unsigned(WORD);
    let exponent = (absolute >> format.fraction_bits()).resize_unsigned(32) - format.bias();

    let magnitude = integer_part(absolute, exponent, format, width);
    let number = match sign {
        Sign::Signed => is_negative.select(-magnitude, magnitude),
        Sign::Unsigned => magnitude,
    };
    if !saturates {
        return number;
    }
    let (least, greatest) = sign.limits(number);
    let value_bits = width - u32::from(sign == Sign::Signed);
    let mut is_outside = exponent.sge(value_bits) | exponent.sgt(format.bias());
    if sign == Sign::Unsigned {
        is_outside = is_outside | is_negative;
    }
    let clamped = is_outside.select(is_negative.select(least, greatest), number);
    absolute.ugt(format.infinity_bits()).select(number.like(0), clamped)
}

fn integer_part<M: Machine>(
    absolute: Int<M>,
    exponent: Int<M>,
    format: Format,
    width: u32,
) -> Int<M> {
    let leading_one = 1_u64 << format.fraction_bits();
    let significand = (absolute & (leading_one - 1)) | leading_one;
    let shift = exponent - format.fraction_bits();
    let right = (-shift).smax(0).smin(WORD - 1).resize_unsigned(WORD);
    let left = shift.smax(0).smin(width - 1).resize_unsigned(width);
    (significand >> right).resize_unsigned(width) << left
}
