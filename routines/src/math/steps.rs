//! Steps that the routines share. Each takes a scalar `float` or `double`.

use crate::numbers::{Arithmetic, Bool, Float, Format, Hardware, Int, Operand};

const SIGN_BIT: u32 = 1 << 31;

/// A number in twice the precision: its rounded value, and the rounding error.
pub type Extended<M> = (Float<M>, Float<M>);

impl<M: Arithmetic> Float<M> {
    /// `single` for a `float`, and `double` for a `double`.
    pub(super) fn by_width<T>(self, single: T, double: T) -> T {
        if self.format() == Format::Double { double } else { single }
    }

    /// Horner's rule, with the constant term first.
    pub(super) fn polynomial(self, coefficients: &[impl Operand<Self> + Copy]) -> Self {
        let terms = coefficients.iter().rev().map(|&coefficient| self.like(coefficient));
        terms.reduce(|sum, coefficient| sum.fma(self, coefficient)).unwrap_or(self.like(0.0))
    }

    /// `self`³, but +0 for -0. Times a negative coefficient that is -0, whose addition keeps the
    /// sign of a zero.
    pub(super) fn cube(self) -> Self {
        (self * self).fma(self, 0.0)
    }

    /// x + x³·P(x²), which keeps the sign of a zero.
    pub(super) fn odd_series(self, coefficients: &[f64]) -> Self {
        let square = self * self;
        let cube = if coefficients[0] < 0.0 { self.cube() } else { square * self };
        cube.fma(square.polynomial(coefficients), self)
    }

    /// The integer nearest to `self * factor`, and a word whose low 22 bits are that integer's.
    /// With p bits of fraction, adding 1.5 · 2^p rounds the product while it is below 2^(p - 1),
    /// and costs less than a conversion.
    pub(super) fn round_product(self, factor: Self) -> (Self, Int<M>) {
        let rounder = 1.5 * 2_f64.powi(self.format().fraction_bits() as i32);
        let shifted = self.fma(factor, rounder);
        (shifted - rounder, shifted.to_bits().resize_unsigned(32))
    }

    /// `self * factor + addend` with its rounding error. `addend - sum` must be exact: the addend
    /// is 0, or the sum is at least half the addend and the product not much larger than it.
    pub(super) fn fma_extended(self, factor: Self, addend: Self) -> Extended<M> {
        let sum = self.fma(factor, addend);
        (sum, self.fma(factor, addend - sum))
    }

    /// The high word of `number` in this type.
    pub(super) fn high_word_of(self, number: f64) -> u32 {
        self.by_width((number as f32).to_bits(), (number.to_bits() >> 32) as u32)
    }

    /// Where the exponent starts in the high word.
    pub(super) fn exponent_shift(self) -> u32 {
        self.by_width(23, 20)
    }

    pub(super) fn smallest_normal(self) -> f64 {
        self.by_width(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE)
    }

    /// Whether `low` ≤ `self` < `high`, for positive limits whose low words are zero.
    pub(super) fn is_within(self, low: f64, high: f64) -> Bool<M> {
        let first = self.high_word_of(low);
        (self.high_word() - first).ult(self.high_word_of(high) - first)
    }

    pub(super) fn is_positive_normal(self) -> Bool<M> {
        self.is_within(self.smallest_normal(), f64::INFINITY)
    }

    pub(super) fn has_sign_bit(self) -> Bool<M> {
        self.high_word().slt(0)
    }

    /// Whether the magnitude is at least `limit`, or NaN.
    pub(super) fn reaches(self, limit: f64) -> Bool<M> {
        // A high word keeps the order, and is compared in a faster unit.
        if self.format() == Format::Double && limit.to_bits() as u32 == 0 {
            return (self.high_word() & !SIGN_BIT).uge(self.high_word_of(limit));
        }
        !self.abs().lt(limit)
    }

    /// Negates if `other` has its sign bit. For a positive `self`, a cheaper `with_sign_of`.
    pub(super) fn negate_like(self, other: Self) -> Self {
        self.negate_by_bit(other.high_word(), 31)
    }

    /// Negates if bit `index` of `bits` is set.
    pub(super) fn negate_by_bit(self, bits: Int<M>, index: u32) -> Self {
        let (word, shifted) = (self.high_word(), bits << (31 - index));
        // A shift and an addition are one instruction, and the carry out of the sign is lost.
        self.with_high_word(if index == 0 { word + shifted } else { word ^ (shifted & SIGN_BIT) })
    }

    /// Clamps to about `limit` from above by changing the high word alone, and keeps a NaN.
    pub(super) fn capped_near(self, limit: f64) -> Self {
        let word = self.high_word();
        self.with_high_word(self.gt(limit).select(word.like(self.high_word_of(limit)), word))
    }

    /// One of two constants, in this type.
    pub(super) fn either(self, condition: Bool<M>, yes: f64, no: f64) -> Self {
        condition.select(self.like(yes), self.like(no))
    }

    /// `self` · 2^`exponent`, where both `self` and that are normal.
    pub(super) fn add_to_exponent(self, exponent: Int<M>) -> Self {
        self.with_high_word(self.high_word() + (exponent << self.exponent_shift()))
    }

    /// `self` · 2^`exponent`, rounded once, for `self` near 1 and up to twice the normal range.
    pub(super) fn scale(self, exponent: Int<M>) -> Self {
        let (half, one) = (exponent.ashr(1), self.like(1.0));
        self * one.add_to_exponent(half) * one.add_to_exponent(exponent - half)
    }

    /// A positive, finite number as m · 2^e, with m between √½ and √2.
    pub(super) fn split_exponent(self) -> (Self, Int<M>) {
        let lift = self.format().fraction_bits() + 1;
        let is_subnormal = self.high_word().ult(self.high_word_of(self.smallest_normal()));
        let normal = is_subnormal.select(self * 2_f64.powi(lift as i32), self);
        let above_root = normal.high_word() - self.high_word_of(std::f64::consts::FRAC_1_SQRT_2);
        let exponent = above_root.ashr(self.exponent_shift());
        (normal.add_to_exponent(-exponent), is_subnormal.select(exponent - lift, exponent))
    }
}

/// The quotient of two extended numbers, to just over ½ ULP. A zero loses its sign.
pub fn divide_extended<M: Hardware>(dividend: Extended<M>, divisor: Extended<M>) -> Float<M> {
    let reciprocal = divisor.0.rough_reciprocal();
    let quotient = dividend.0 * reciprocal;
    let residual = (-quotient).fma(divisor.0, dividend.0) + (-quotient).fma(divisor.1, dividend.1);
    residual.fma(reciprocal, quotient)
}
