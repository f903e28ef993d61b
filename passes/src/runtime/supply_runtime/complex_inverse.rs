//! The inverse functions of `complex.h`. Sine and cosine go through sqrt(z - 1) and sqrt(z + 1),
//! whose parts combine without cancelling and put the branch cuts where C has them.

use std::f64::consts::{FRAC_PI_2, LN_2};

use super::complex::Complex;
use super::complex_functions::Functions;
use crate::emit::{Bool, Float};
use crate::lowering::math::Op;

fn epsilon(model: Float) -> f64 {
    0.5_f64.powi(model.kind().fraction_bits() as i32)
}

/// Whether 1 vanishes beside `z`.
fn is_huge(z: Complex) -> Bool {
    let limit = 4.0 / epsilon(z.re);
    z.re.abs().gt(limit) | z.im.abs().gt(limit)
}

impl<'c> Functions<'_, 'c> {
    /// acosh `z`, and a number whose ratio to the real part of `z` is cot Re asin `z`.
    fn acosh_with_side(self, z: Complex<'c>) -> (Complex<'c>, Float<'c>) {
        is_huge(z).if_else(
            || {
                let log = self.log(z);
                (Complex::new(log.re + LN_2, log.im), z.im.abs())
            },
            || {
                let [below, above] =
                    [-1.0, 1.0].map(|one| self.sqrt(Complex::new(z.re + one, z.im)));
                let size = self.real(Op::Asinh, below.re.fma(above.re, below.im * above.im));
                let angle = self.arg(Complex::new(above.re, below.im)) * 2.0;
                (Complex::new(size, angle), below.im.fma(above.re, below.re * above.im).abs())
            },
        )
    }

    pub fn acosh(self, z: Complex<'c>) -> Complex<'c> {
        let (result, _) = self.acosh_with_side(z);
        let is_on_axis = z.re.eq(0.0) & z.im.is_nan();
        Complex::new(result.re, is_on_axis.select(z.re.like(FRAC_PI_2), result.im))
    }

    pub fn acos(self, z: Complex<'c>) -> Complex<'c> {
        let turned = self.acosh(z);
        Complex::new(turned.im.abs(), turned.re.with_sign_of(-z.im))
    }

    pub fn asin(self, z: Complex<'c>) -> Complex<'c> {
        let (turned, side) = self.acosh_with_side(z);
        let angle = z.re.eq(0.0).select(z.re, self.arg(Complex::new(side, z.re)));
        Complex::new(angle, turned.re.with_sign_of(z.im))
    }

    /// Half the logarithm of (1 + z) / (1 - z), mirrored to where x is positive.
    pub fn atanh(self, z: Complex<'c>) -> Complex<'c> {
        let (x, y) = (z.re.abs(), z.im);
        let far = || {
            let half = self.abs(z.map(|part| part * 0.5));
            let re = z.is_infinite().select(x.like(0.0), x * 0.25 / half / half);
            Complex::new(re, y.is_nan().select(y, y.like(FRAC_PI_2).with_sign_of(y)))
        };
        let near = || {
            let gap = -x + 1.0;
            // Beside the pole the square of y may vanish.
            let re = (gap.eq(0.0) & y.abs().lt(epsilon(y))).if_else(
                || self.real(Op::Log, y.abs()).fma(-0.5, LN_2 / 2.0),
                || self.real(Op::Log1p, x * 4.0 / gap.fma(gap, y * y)) * 0.25,
            );
            Complex::new(re, self.arg(Complex::new(gap.fma(x + 1.0, -y * y), y * 2.0)) * 0.5)
        };
        let is_undefined = x.is_nan() & !y.is_infinite();
        let result = (is_huge(z) & !is_undefined).if_else(far, near);
        Complex::new(x.eq(0.0).select(x, result.re).with_sign_of(z.re), result.im)
    }
}
