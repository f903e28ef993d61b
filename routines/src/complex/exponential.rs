//! The exponential, logarithm, powers and hyperbolic functions of `complex.h`, from the real ones.
//!
//! Each follows Annex G of the C standard on zeros, infinities and branch cuts, and overflows
//! only where its result does. The error is a few roundings of the result's larger part; that of
//! a power grows with |w log z|.

use std::f64::consts::LN_2;

use super::Complex;
use crate::math::{Function, Library};
use crate::numbers::{Float, Int};

/// cos y + i sin y.
fn cis<M: Library>(y: Float<M>) -> Complex<M> {
    let (sine, cosine) = y.call_for_pair(Function::SinCos);
    Complex::new(cosine, sine)
}

/// From here on e^x is about to overflow in the format of `x`.
fn overflow_threshold<M: Library>(x: Float<M>) -> f64 {
    f64::from(x.format().bias()) * LN_2
}

pub fn abs<M: Library>(z: Complex<M>) -> Float<M> {
    z.re.call_with(Function::Hypot, z.im)
}

pub fn arg<M: Library>(z: Complex<M>) -> Float<M> {
    z.im.call_with(Function::Atan2, z.re)
}

/// e^x (cos y + i sin y). A large e^x is applied as two factors, so that it cannot overflow alone.
pub fn exp<M: Library>(z: Complex<M>) -> Complex<M> {
    let (x, y) = (z.re, z.im);
    let is_large = x.gt(overflow_threshold(x));
    let growth = is_large.select(x * 0.5, x).call(Function::Exp);
    let second_factor = is_large.select(growth, x.like(1.0));
    let plain = cis(y).map(|part| part * growth * second_factor);

    let has_no_angle = x.is_infinite() & !y.is_finite();
    let result = has_no_angle.select(Complex::new(growth, growth * 0.0), plain);
    Complex::new(result.re, y.eq(0.0).select(y, result.im))
}

/// `z` times 4^k and that k, such that the modulus is neither subnormal nor near overflow.
fn rescale<M: Library>(z: Complex<M>) -> (Complex<M>, Int<M>) {
    let (format, exponent) = (z.re.format(), z.exponent());
    let raise = exponent.sle(1 - format.bias()).to_int(format.bits()) * format.fraction_bits();
    let quarters = raise - exponent.sge(format.bias() - 1).to_int(format.bits());
    (z.scaled(quarters * 2), quarters)
}

/// log |z| + i arg z.
pub fn log<M: Library>(z: Complex<M>) -> Complex<M> {
    let (rescaled, quarters) = rescale(z);
    let modulus = abs(rescaled);
    // Near the unit circle the modulus has rounded away most of its logarithm.
    let near_circle = || {
        let (x, y) = (z.re.abs(), z.im.abs());
        let (long, short) = x.gt(y).select((x, y), (y, x));
        let (big, small) = (long * long, short * short);
        let lost = long.fma(long, -big) + short.fma(short, -small);
        (big - 1.0 + small + lost).call(Function::Log1p) * 0.5
    };
    let elsewhere =
        || quarters.signed_to(z.re.format()).fma(-2.0 * LN_2, modulus.call(Function::Log));
    let re = (modulus.gt(0.75) & modulus.lt(1.5)).if_else(near_circle, elsewhere);
    Complex::new(re, arg(z))
}

pub fn pow<M: Library>(z: Complex<M>, w: Complex<M>) -> Complex<M> {
    let one = Complex::new(z.re.like(1.0), z.re.like(0.0));
    w.is_zero().select(one, exp(w.product(log(z))))
}

/// The larger part is sqrt((|x| + |z|) / 2), in which nothing cancels.
pub fn sqrt<M: Library>(z: Complex<M>) -> Complex<M> {
    let (x, y) = (z.re, z.im);
    let (rescaled, quarters) = rescale(z);
    let root = rescaled.re.abs().fma(0.5, abs(rescaled) * 0.5).call(Function::Sqrt);
    let larger = root * x.power_of_two(-quarters);
    let smaller = z.is_zero().select(larger, y.abs() / (larger * 2.0));
    let (re, im) = x.lt(0.0).select((smaller, larger), (larger, smaller));
    let (re, im) = y.is_infinite().select((y.abs(), y), (re, im));
    Complex::new(re, im.with_sign_of(y))
}

/// cosh x cos y + i sinh x sin y, or with `is_sine` sinh x cos y + i cosh x sin y.
fn hyperbolic<M: Library>(z: Complex<M>, is_sine: bool) -> Complex<M> {
    let (x, y) = (z.re, z.im);
    let (cosh, sinh, second_factor) = x.abs().gt(overflow_threshold(x)).if_else(
        || {
            let root = (x.abs() * 0.5).call(Function::Exp);
            (root * 0.5, (root * 0.5).with_sign_of(x), root)
        },
        || (x.call(Function::Cosh), x.call(Function::Sinh), x.like(1.0)),
    );
    let (along, across) = if is_sine { (sinh, cosh) } else { (cosh, sinh) };
    let unit = cis(y);
    // A zero factor is exact, so it wins over one that is infinite or unknown.
    let times = |size: Float<M>, angle: Float<M>| {
        let zero = x.like(0.0).with_sign_of(size) * x.like(1.0).with_sign_of(angle);
        (size.eq(0.0) | angle.eq(0.0)).select(zero, size * angle * second_factor)
    };
    let has_no_angle = x.is_infinite() & !y.is_finite();
    Complex::new(has_no_angle.select(along, times(along, unit.re)), times(across, unit.im))
}

pub fn sinh<M: Library>(z: Complex<M>) -> Complex<M> {
    hyperbolic(z, true)
}

pub fn cosh<M: Library>(z: Complex<M>) -> Complex<M> {
    hyperbolic(z, false)
}

/// (sinh x cosh x + i sin y cos y) / (sinh² x + cos² y), in which nothing cancels.
pub fn tanh<M: Library>(z: Complex<M>) -> Complex<M> {
    let (x, y) = (z.re, z.im);
    let unit = cis(y);
    let across = unit.re * unit.im;
    // From here on the real part rounds to 1.
    let flat = f64::from(x.format().fraction_bits() + 4) * LN_2 / 2.0;
    let result = x.abs().gt(flat).if_else(
        || {
            let decay = (-x.abs()).call(Function::Exp);
            let plain =
                Complex::new((across * 0.0 + 1.0).with_sign_of(x), across * 4.0 * decay * decay);
            let limit = Complex::new(x.like(1.0).with_sign_of(x), decay.with_sign_of(y));
            (x.is_infinite() & !y.is_finite()).select(limit, plain)
        },
        || {
            let sinh = x.call(Function::Sinh);
            let cosh = sinh.fma(sinh, 1.0).call(Function::Sqrt);
            let norm = sinh.fma(sinh, unit.re * unit.re);
            Complex::new(sinh * cosh / norm, across / norm)
        },
    );
    Complex::new(x.eq(0.0).select(x, result.re), y.eq(0.0).select(y, result.im))
}
