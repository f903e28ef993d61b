//! Complex numbers and their products, with the infinities that Annex G of the C standard asks for:
//! a number with an infinite part is infinite even if its other part is NaN.

use crate::numbers::{Arithmetic, Bool, Float, Int, Machine, State};

#[derive(Clone, Copy)]
pub struct Complex<M: Arithmetic> {
    pub re: Float<M>,
    pub im: Float<M>,
}

impl<M: Arithmetic> State<M> for Complex<M> {
    fn zip(self, other: Self, each: &mut impl FnMut(M::Value, M::Value) -> M::Value) -> Self {
        Self { re: self.re.zip(other.re, each), im: self.im.zip(other.im, each) }
    }
}

impl<M: Machine> Complex<M> {
    pub fn new(re: Float<M>, im: Float<M>) -> Self {
        Self { re, im }
    }

    pub fn map(self, each: impl Fn(Float<M>) -> Float<M>) -> Self {
        Self::new(each(self.re), each(self.im))
    }

    pub fn conjugate(self) -> Self {
        Self::new(self.re, -self.im)
    }

    pub fn times_i(self) -> Self {
        Self::new(-self.im, self.re)
    }

    pub fn over_i(self) -> Self {
        Self::new(self.im, -self.re)
    }

    pub fn is_zero(self) -> Bool<M> {
        self.re.eq(0.0) & self.im.eq(0.0)
    }

    pub fn is_infinite(self) -> Bool<M> {
        self.re.is_infinite() | self.im.is_infinite()
    }

    pub(super) fn is_finite(self) -> Bool<M> {
        self.re.is_finite() & self.im.is_finite()
    }

    fn is_all_nan(self) -> Bool<M> {
        self.re.is_nan() & self.im.is_nan()
    }

    /// The projection onto the Riemann sphere, which has one infinity.
    pub fn projected(self) -> Self {
        let pole = Self::new(self.re.like(f64::INFINITY), self.im.like(0.0).with_sign_of(self.im));
        self.is_infinite().select(pole, self)
    }

    /// The textbook product.
    pub(super) fn times(self, other: Self) -> Self {
        Self::new(self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re)
    }

    /// A finite number with about the same argument: an infinite part becomes ±1, and a NaN, or a
    /// finite part beside an infinite one, becomes ±0.
    pub(super) fn direction(self) -> Self {
        let is_infinite = self.is_infinite();
        self.map(|part| {
            let size = part.is_infinite().select(part.like(1.0), part.like(0.0));
            (is_infinite | part.is_nan()).select(size.with_sign_of(part), part)
        })
    }

    /// The exponent of the larger part, within the range where 2 to its negative is normal.
    pub fn exponent(self) -> Int<M> {
        exponent_of(self.re).smax(exponent_of(self.im))
    }

    /// Multiplies by 2 to the `exponent`, which must make a normal number.
    pub fn scaled(self, exponent: Int<M>) -> Self {
        let factor = self.re.power_of_two(exponent);
        self.map(|part| part * factor)
    }

    pub fn product(self, other: Self) -> Self {
        let plain = self.times(other);
        let recover = || {
            let terms = [self.re, self.im].map(|part| other.map(|each| each * part).is_infinite());
            let is_infinite = self.is_infinite() | other.is_infinite() | terms[0] | terms[1];
            let direction = self.direction().times(other.direction());
            is_infinite.select(direction.map(|part| part * f64::INFINITY), plain)
        };
        plain.is_all_nan().if_else(recover, || plain)
    }
}

/// The exponent of `x`, within the range where 2 to its negative is normal.
pub(super) fn exponent_of<M: Machine>(x: Float<M>) -> Int<M> {
    let format = x.format();
    let field = x.abs().to_bits() >> format.fraction_bits();
    (field.smax(1) - format.bias()).smin(format.bias() - 1)
}
