//! The complex quotient `(a + bi) / (c + di)`, as `(ac + bd + (bc - ad)i) / (cc + dd)`.
//!
//! Each of the three sums of products keeps the rounding error of one product, by Kahan's method,
//! so it is within two roundings even where it cancels. Where a product could overflow or
//! underflow, every part carries its own exponent. So each part of the quotient is within 5 ULP by
//! itself, for all finite operands.

use super::arithmetic::{Complex, exponent_of};
use crate::numbers::{Bool, Float, Int, Machine};

impl<M: Machine> Complex<M> {
    pub fn quotient(self, divisor: Self) -> Self {
        let parts = [self.re, self.im, divisor.re, divisor.im];
        let is_easy =
            parts.into_iter().fold(!divisor.is_zero(), |all, part| all & is_moderate(part));
        let hard = || {
            let is_ordinary = self.is_finite() & divisor.is_finite() & !divisor.is_zero();
            is_ordinary.if_else(|| with_exponents(self, divisor), || limit(self, divisor))
        };
        is_easy.if_else(|| without_exponents(self, divisor), hard)
    }
}

/// Whether the product of two such numbers, and its rounding error, are normal or zero.
fn is_moderate<M: Machine>(x: Float<M>) -> Bool<M> {
    let format = x.format();
    let bound = 2_f64.powi(format.bias() / 2 - format.fraction_bits() as i32 - 1);
    x.abs().le(bound) & (x.abs().ge(1.0 / bound) | x.eq(0.0))
}

/// `a * b + c * d`. The error is subtracted, since adding a zero would lose the sign of -0.
fn sum_of_products<M: Machine>([a, b]: [Float<M>; 2], [c, d]: [Float<M>; 2]) -> Float<M> {
    let rounded = c * d;
    a.fma(b, rounded) - (-c).fma(d, rounded)
}

fn without_exponents<M: Machine>(z: Complex<M>, w: Complex<M>) -> Complex<M> {
    let norm = sum_of_products([w.re, w.re], [w.im, w.im]);
    let re = sum_of_products([z.re, w.re], [z.im, w.im]);
    let im = sum_of_products([z.im, w.re], [-z.re, w.im]);
    Complex::new(re / norm, im / norm)
}

fn with_exponents<M: Machine>(z: Complex<M>, w: Complex<M>) -> Complex<M> {
    let [a, b, c, d] = [z.re, z.im, w.re, w.im].map(Scaled::of);
    let minus_a = Scaled { significand: -a.significand, ..a };
    let norm = Scaled::sum_of_products([c, c], [d, d]);
    let re = Scaled::sum_of_products([a, c], [b, d]);
    let im = Scaled::sum_of_products([b, c], [minus_a, d]);
    Complex::new(re.over(norm), im.over(norm))
}

/// `significand * 2^exponent`.
#[derive(Clone, Copy)]
struct Scaled<M: Machine> {
    significand: Float<M>,
    exponent: Int<M>,
}

impl<M: Machine> Scaled<M> {
    /// The significand is below 4, and below 1 only for a subnormal number or zero.
    fn of(x: Float<M>) -> Self {
        let exponent = exponent_of(x);
        let significand = x * x.power_of_two(-exponent);
        // A product with zero must rank below every other.
        let lowest = exponent.like(-4 * x.format().bias());
        Self { significand, exponent: significand.eq(0.0).select(lowest, exponent) }
    }

    /// At the exponent of the larger product. If the other then underflows, it is negligible.
    fn sum_of_products(first: [Self; 2], second: [Self; 2]) -> Self {
        let of_product = |[x, y]: [Self; 2]| x.exponent + y.exponent;
        let exponent = of_product(first).smax(of_product(second));
        let aligned = |factors @ [x, y]: [Self; 2]| {
            let shift = (of_product(factors) - exponent).smax(1 - x.significand.format().bias());
            [x.significand * x.significand.power_of_two(shift), y.significand]
        };
        Self { significand: sum_of_products(aligned(first), aligned(second)), exponent }
    }

    fn over(self, divisor: Self) -> Float<M> {
        let mut quotient = self.significand / divisor.significand;
        let mut rest = self.exponent - divisor.exponent;
        // Three normal factors take any quotient of significands to zero or to infinity.
        let reach = quotient.format().bias() - 1;
        for _ in 0..3 {
            let step = rest.smax(-reach).smin(reach);
            (quotient, rest) = (quotient * quotient.power_of_two(step), rest - step);
        }
        quotient
    }
}

/// The infinity, zero or NaN that Annex G of the C standard asks for, where the divisor is zero or
/// an operand is not finite.
fn limit<M: Machine>(z: Complex<M>, w: Complex<M>) -> Complex<M> {
    let direction = z.direction().times(w.direction().conjugate());
    let pole = w.re.like(f64::INFINITY).with_sign_of(w.re);
    let cases = [
        (w.is_zero(), z.map(|part| part * pole)),
        (z.is_infinite() & w.is_finite(), direction.map(|x| x * f64::INFINITY)),
        (z.is_finite() & w.is_infinite(), direction.map(|x| x.like(0.0).with_sign_of(x))),
    ];
    let undefined = z.map(|part| part.like(f64::NAN));
    cases.into_iter().rfold(undefined, |other, (holds, value)| holds.select(value, other))
}
