//! The functions of `complex.h`, from the real ones, on `float` or `double`.
//!
//! Each follows Annex G of the C standard on zeros, infinities and branch cuts, and overflows
//! only where its result does. The error is a few roundings of the result's larger part; that of
//! a power grows with |w log z|.

use std::f64::consts::LN_2;

use super::complex::Complex;
use crate::emit::{Float, Int};
use crate::lowering::math::{Lowering, Op};

/// Evaluates functions in the type of one lowering.
#[derive(Clone, Copy)]
pub struct Functions<'a, 'c>(pub Lowering<'a, 'c>);

impl<'c> Functions<'_, 'c> {
    pub fn real(self, op: Op, x: Float<'c>) -> Float<'c> {
        self.0.call(op, &[x])
    }

    /// cos y + i sin y.
    fn turn(self, y: Float<'c>) -> Complex<'c> {
        let mut both = self.0;
        both.operation.op = Op::SinCos;
        let results = both.emit(&[y.value]);
        Complex::new(self.0.float(results[1]), self.0.float(results[0]))
    }

    /// From here on e^x is about to overflow.
    fn large(self) -> f64 {
        f64::from(self.0.operation.kind.bias()) * LN_2
    }

    pub fn abs(self, z: Complex<'c>) -> Float<'c> {
        self.0.call(Op::Hypot, &[z.re, z.im])
    }

    pub fn arg(self, z: Complex<'c>) -> Float<'c> {
        self.0.call(Op::Atan2, &[z.im, z.re])
    }

    pub fn proj(self, z: Complex<'c>) -> Complex<'c> {
        let pole = Complex::new(z.re.like(f64::INFINITY), z.im.like(0.0).with_sign_of(z.im));
        z.is_infinite().select(pole, z)
    }

    pub fn exp(self, z: Complex<'c>) -> Complex<'c> {
        let (x, y) = (z.re, z.im);
        let is_large = x.gt(self.large());
        let growth = self.real(Op::Exp, is_large.select(x * 0.5, x));
        let again = is_large.select(growth, x.like(1.0));
        let plain = self.turn(y).map(|part| part * growth * again);

        let has_no_angle = x.is_infinite() & !y.is_finite();
        let result = has_no_angle.select(Complex::new(growth, growth * 0.0), plain);
        Complex::new(result.re, y.eq(0.0).select(y, result.im))
    }

    /// `z` times 4^k and that k, such that the modulus is neither subnormal nor near overflow.
    fn moderate(self, z: Complex<'c>) -> (Complex<'c>, Int<'c>) {
        let (kind, exponent) = (z.re.kind(), z.exponent());
        let raise = exponent.sle(1 - kind.bias()).to_int(kind.bits()) * kind.fraction_bits();
        let quarters = raise - exponent.sge(kind.bias() - 1).to_int(kind.bits());
        (z.scaled(quarters * 2), quarters)
    }

    pub fn log(self, z: Complex<'c>) -> Complex<'c> {
        let (moderate, quarters) = self.moderate(z);
        let modulus = self.abs(moderate);
        // Near the unit circle the modulus has rounded away most of its logarithm.
        let near_circle = || {
            let (x, y) = (z.re.abs(), z.im.abs());
            let (long, short) = x.gt(y).select((x, y), (y, x));
            let (big, small) = (long * long, short * short);
            let lost = long.fma(long, -big) + short.fma(short, -small);
            self.real(Op::Log1p, big - 1.0 + small + lost) * 0.5
        };
        let elsewhere =
            || quarters.signed_to(z.re.kind()).fma(-2.0 * LN_2, self.real(Op::Log, modulus));
        let re = (modulus.gt(0.75) & modulus.lt(1.5)).if_else(near_circle, elsewhere);
        Complex::new(re, self.arg(z))
    }

    pub fn pow(self, z: Complex<'c>, w: Complex<'c>) -> Complex<'c> {
        let one = Complex::new(z.re.like(1.0), z.re.like(0.0));
        w.is_zero().select(one, self.exp(w.product(self.log(z))))
    }

    /// The larger part is sqrt((|x| + |z|) / 2), in which nothing cancels.
    pub fn sqrt(self, z: Complex<'c>) -> Complex<'c> {
        let (x, y) = (z.re, z.im);
        let (moderate, quarters) = self.moderate(z);
        let root = self.real(Op::Sqrt, moderate.re.abs().fma(0.5, self.abs(moderate) * 0.5));
        let larger = root * x.power_of_two(-quarters);
        let smaller = z.is_zero().select(larger, y.abs() / (larger * 2.0));
        let (re, im) = x.lt(0.0).select((smaller, larger), (larger, smaller));
        let (re, im) = y.is_infinite().select((y.abs(), y), (re, im));
        Complex::new(re, im.with_sign_of(y))
    }

    /// cosh x cos y + i sinh x sin y, or with `is_sine` sinh x cos y + i cosh x sin y.
    fn hyperbolic(self, z: Complex<'c>, is_sine: bool) -> Complex<'c> {
        let (x, y) = (z.re, z.im);
        let (cosh, sinh, again) = x.abs().gt(self.large()).if_else(
            || {
                let root = self.real(Op::Exp, x.abs() * 0.5);
                (root * 0.5, (root * 0.5).with_sign_of(x), root)
            },
            || (self.real(Op::Cosh, x), self.real(Op::Sinh, x), x.like(1.0)),
        );
        let (along, across) = if is_sine { (sinh, cosh) } else { (cosh, sinh) };
        let turn = self.turn(y);
        // A zero factor is exact, so it wins over one that is infinite or unknown.
        let times = |size: Float<'c>, angle: Float<'c>| {
            let zero = x.like(0.0).with_sign_of(size) * x.like(1.0).with_sign_of(angle);
            (size.eq(0.0) | angle.eq(0.0)).select(zero, size * angle * again)
        };
        let has_no_angle = x.is_infinite() & !y.is_finite();
        Complex::new(has_no_angle.select(along, times(along, turn.re)), times(across, turn.im))
    }

    pub fn sinh(self, z: Complex<'c>) -> Complex<'c> {
        self.hyperbolic(z, true)
    }

    pub fn cosh(self, z: Complex<'c>) -> Complex<'c> {
        self.hyperbolic(z, false)
    }

    /// (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), in which nothing cancels.
    pub fn tanh(self, z: Complex<'c>) -> Complex<'c> {
        let (x, y) = (z.re, z.im);
        let turn = self.turn(y);
        let across = turn.re * turn.im;
        // From here on the real part rounds to 1.
        let flat = f64::from(x.kind().fraction_bits() + 4) * LN_2 / 2.0;
        let result = x.abs().gt(flat).if_else(
            || {
                let fade = self.real(Op::Exp, -x.abs());
                let plain =
                    Complex::new((across * 0.0 + 1.0).with_sign_of(x), across * 4.0 * fade * fade);
                let limit = Complex::new(x.like(1.0).with_sign_of(x), fade.with_sign_of(y));
                (x.is_infinite() & !y.is_finite()).select(limit, plain)
            },
            || {
                let sinh = self.real(Op::Sinh, x);
                let cosh = self.real(Op::Sqrt, sinh.fma(sinh, 1.0));
                let norm = sinh.fma(sinh, turn.re * turn.re);
                Complex::new(sinh * cosh / norm, across / norm)
            },
        );
        Complex::new(x.eq(0.0).select(x, result.re), y.eq(0.0).select(y, result.im))
    }
}
