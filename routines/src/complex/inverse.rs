//! The inverse functions of `complex.h`. Sine and cosine go through sqrt(z - 1) and sqrt(z + 1),
//! whose parts combine without cancelling and put the branch cuts where C has them.

use std::f64::consts::{FRAC_PI_2, LN_2};

use super::Complex;
use super::exponential::{abs, arg, log, sqrt};
use crate::math::{Function, Library};
use crate::numbers::{Bool, Float};

fn epsilon<M: Library>(model: Float<M>) -> f64 {
    0.5_f64.powi(model.format().fraction_bits() as i32)
}

/// Whether `z` is so large that adding 1 does not change it.
fn is_huge<M: Library>(z: Complex<M>) -> Bool<M> {
    let limit = 4.0 / epsilon(z.re);
    z.re.abs().gt(limit) | z.im.abs().gt(limit)
}

/// acosh `z`, and the number s for which the real part of asin `z` is atan2(Re `z`, s).
fn acosh_with_side<M: Library>(z: Complex<M>) -> (Complex<M>, Float<M>) {
    is_huge(z).if_else(
        || {
            let log = log(z);
            (Complex::new(log.re + LN_2, log.im), z.im.abs())
        },
        || {
            let [below, above] = [-1.0, 1.0].map(|one| sqrt(Complex::new(z.re + one, z.im)));
            let size = below.re.fma(above.re, below.im * above.im).call(Function::Asinh);
            let angle = arg(Complex::new(above.re, below.im)) * 2.0;
            (Complex::new(size, angle), below.im.fma(above.re, below.re * above.im).abs())
        },
    )
}

pub fn acosh<M: Library>(z: Complex<M>) -> Complex<M> {
    let (result, _) = acosh_with_side(z);
    let is_on_axis = z.re.eq(0.0) & z.im.is_nan();
    Complex::new(result.re, is_on_axis.select(z.re.like(FRAC_PI_2), result.im))
}

pub fn acos<M: Library>(z: Complex<M>) -> Complex<M> {
    let hyperbolic = acosh(z);
    Complex::new(hyperbolic.im.abs(), hyperbolic.re.with_sign_of(-z.im))
}

pub fn asin<M: Library>(z: Complex<M>) -> Complex<M> {
    let (hyperbolic, side) = acosh_with_side(z);
    let angle = z.re.eq(0.0).select(z.re, arg(Complex::new(side, z.re)));
    Complex::new(angle, hyperbolic.re.with_sign_of(z.im))
}

/// Half the logarithm of (1 + z) / (1 - z), mirrored to where x is positive.
pub fn atanh<M: Library>(z: Complex<M>) -> Complex<M> {
    let (x, y) = (z.re.abs(), z.im);
    let far = || {
        let half = abs(z.map(|part| part * 0.5));
        let re = z.is_infinite().select(x.like(0.0), x * 0.25 / half / half);
        Complex::new(re, y.is_nan().select(y, y.like(FRAC_PI_2).with_sign_of(y)))
    };
    let near = || {
        let gap = -x + 1.0;
        // Next to the pole at 1 the square of y may underflow.
        let re = (gap.eq(0.0) & y.abs().lt(epsilon(y))).if_else(
            || y.abs().call(Function::Log).fma(-0.5, LN_2 / 2.0),
            || (x * 4.0 / gap.fma(gap, y * y)).call(Function::Log1p) * 0.25,
        );
        Complex::new(re, arg(Complex::new(gap.fma(x + 1.0, -y * y), y * 2.0)) * 0.5)
    };
    let is_undefined = x.is_nan() & !y.is_infinite();
    let result = (is_huge(z) & !is_undefined).if_else(far, near);
    Complex::new(x.eq(0.0).select(x, result.re).with_sign_of(z.re), result.im)
}
