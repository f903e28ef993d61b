//! A value on the host.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Div, Not, Rem, Shl, Shr};

use crate::numbers::{Format, Type};

/// An unsigned integer that holds the bits of a [`Number`]. One wider than `u128` lets routines
/// on wider integers run.
pub trait Word:
    Copy
    + Debug
    + Ord
    + From<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;

    fn low_bits(self) -> u128;
    fn wrapping_add(self, other: Self) -> Self;
    fn overflowing_mul(self, other: Self) -> (Self, bool);
    fn leading_zeros(self) -> u32;
}

impl Word for u128 {
    const BITS: u32 = 128;

    fn low_bits(self) -> u128 {
        self
    }

    fn wrapping_add(self, other: Self) -> Self {
        self.wrapping_add(other)
    }

    fn overflowing_mul(self, other: Self) -> (Self, bool) {
        self.overflowing_mul(other)
    }

    fn leading_zeros(self) -> u32 {
        self.leading_zeros()
    }
}

/// A bit pattern with its type, or poison. Reading poison from outside the machine panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<W = u128> {
    /// Zero above the type's width.
    pub(super) bits: W,
    ty: Type,
    pub(super) is_poison: bool,
}

impl<W: Word> Number<W> {
    /// Takes as many of the low `bits` as `ty` has.
    #[inline]
    pub fn from_bits(ty: Type, bits: W) -> Self {
        let unused = W::BITS.checked_sub(width(ty)).expect("a word as wide as the type");
        Self { bits: bits << unused >> unused, ty, is_poison: false }
    }

    /// `number`, truncated or sign-extended.
    #[inline]
    pub fn int(bits: u32, number: i128) -> Self {
        let pattern = if number < 0 { !W::from(!number as u128) } else { W::from(number as u128) };
        Self::from_bits(Type::Int(bits), pattern)
    }

    /// `number`, rounded to nearest.
    #[inline]
    pub fn float(format: Format, number: f64) -> Self {
        let bits = match format {
            Format::Double => number.to_bits(),
            Format::Single => (number as f32).to_bits().into(),
            Format::Half | Format::BFloat => encode_sixteen_bit(format, number),
        };
        Self::from_bits(Type::Float(format), W::from(bits.into()))
    }

    pub fn ty(self) -> Type {
        self.ty
    }

    pub fn format(self) -> Option<Format> {
        match self.ty {
            Type::Float(format) => Some(format),
            Type::Int(_) => None,
        }
    }

    pub fn to_bits(self) -> W {
        self.defined().bits
    }

    pub fn to_f64(self) -> f64 {
        self.defined().real()
    }

    /// The signed value of an integer, or its low 128 bits.
    pub fn to_i128(self) -> i128 {
        self.defined().sign_extended().low_bits() as i128
    }

    pub fn is_true(self) -> bool {
        self.to_bits() != W::from(0)
    }

    #[track_caller]
    fn defined(self) -> Self {
        assert!(!self.is_poison, "poison is branched on, or is a result");
        self
    }

    #[inline]
    pub(super) fn width(self) -> u32 {
        width(self.ty)
    }

    #[inline]
    pub(super) fn poisoned_if(self, condition: bool) -> Self {
        Self { is_poison: self.is_poison || condition, ..self }
    }

    #[inline]
    pub(super) fn has_top_bit(self) -> bool {
        self.bits >> (self.width() - 1) != W::from(0)
    }

    #[inline]
    pub(super) fn sign_extended(self) -> W {
        let above = !W::from(0) << (self.width() - 1);
        if self.has_top_bit() { self.bits | above } else { self.bits }
    }

    #[inline]
    pub(super) fn real(self) -> f64 {
        let bits = self.bits.low_bits();
        match self.format().expect("a floating-point number") {
            Format::Double => f64::from_bits(bits as u64),
            Format::Single => f32::from_bits(bits as u32).into(),
            format => decode_sixteen_bit(format, bits as u64),
        }
    }
}

#[inline]
fn width(ty: Type) -> u32 {
    match ty {
        Type::Float(format) => format.bits(),
        Type::Int(bits) => bits,
    }
}

const SIGN_BIT_OF_SIXTEEN: u64 = 1 << 15;

/// The distance between neighbouring numbers that have this exponent field.
fn ulp(format: Format, field: u64) -> f64 {
    let exponent =
        field.max(1) as i64 - i64::from(format.bias()) - i64::from(format.fraction_bits());
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

fn decode_sixteen_bit(format: Format, bits: u64) -> f64 {
    let unsigned = bits & !SIGN_BIT_OF_SIXTEEN;
    let field = unsigned >> format.fraction_bits();
    let magnitude = match unsigned.cmp(&format.infinity_bits()) {
        std::cmp::Ordering::Greater => f64::NAN,
        std::cmp::Ordering::Equal => f64::INFINITY,
        std::cmp::Ordering::Less => {
            let significand = unsigned - ((field.max(1) - 1) << format.fraction_bits());
            significand as f64 * ulp(format, field)
        }
    };
    if bits == unsigned { magnitude } else { -magnitude }
}

/// Rounds once. Going through `f32`, as the processor's conversions do, would round twice.
fn encode_sixteen_bit(format: Format, number: f64) -> u64 {
    let exponent = (number.abs().to_bits() >> 52) as i32 - 1023;
    let field = (exponent + format.bias()).clamp(1, 2 * format.bias() + 1) as u64;
    let significand = (number.abs() / ulp(format, field)).round_ties_even() as u64;
    let unsigned = if number.is_nan() {
        format.infinity_bits() | 1 << (format.fraction_bits() - 1)
    } else {
        // The significand's leading 1, or a carry out of it, adds to the exponent field.
        significand
            .saturating_add((field - 1) << format.fraction_bits())
            .min(format.infinity_bits())
    };
    if number.is_sign_negative() { unsigned | SIGN_BIT_OF_SIXTEEN } else { unsigned }
}
