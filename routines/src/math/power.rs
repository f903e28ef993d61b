//! `pow` as 2^(y log2 |x|), for all operands. One branch leads to all rare cases: a base that is
//! not a positive normal number, and a result outside the normal range.

use super::coefficients::*;
use super::logarithm::log2_extended;
use super::steps::Extended;
use super::{Function, Library};
use crate::numbers::{Float, Hardware, hardware};

/// For `float` and `double`, with the logarithm in extended precision. The error is largest near
/// the ends of the range, where y magnifies that of the logarithm most.
pub fn pow<M: Hardware>(x: Float<M>, y: Float<M>) -> Float<M> {
    pow_with_logarithm(x, log2_extended(x.abs()), y)
}

/// The same, given log2 |x|. It uses no approximation instruction.
pub fn pow_with_logarithm<M: Hardware>(
    x: Float<M>,
    (logarithm, logarithm_low): Extended<M>,
    y: Float<M>,
) -> Float<M> {
    let (n, exponent) = y.round_product(logarithm);
    let r = y.fma(logarithm_low, y.fma(logarithm, -n));
    let significand = r.fma(r.polynomial(x.by_width(&EXP2_F32, &EXP2_F64)), 1.0);

    let is_ordinary = x.is_positive_normal() & !n.reaches(f64::from(x.format().bias() - 1));
    is_ordinary
        .if_usual(|| significand.add_to_exponent(exponent), || rare_pow(x, y, significand, n))
}

/// `pow` where |x|^y, if it has a logarithm, is `significand` · 2^n.
fn rare_pow<M: Hardware>(x: Float<M>, y: Float<M>, significand: Float<M>, n: Float<M>) -> Float<M> {
    let a = x.abs();
    let has_logarithm = a.gt(0.0) & a.lt(f64::INFINITY);
    let n = has_logarithm.select(n, (a - 1.0) * f64::INFINITY * y);
    let out_of_range = n.lt(0.0).select(x.like(0.0), n * f64::INFINITY);
    let is_near_range = n.abs().lt(1.5 * f64::from(x.format().bias()));
    with_special_cases(x, y, is_near_range.select(significand.scale(n.to_signed(32)), out_of_range))
}

/// `float` under `afn`: the hardware's two approximations, with C's signs and special cases.
pub fn approximate_pow<M: Hardware>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_hardware(x, y, |_, estimate| estimate)
}

/// For the 16-bit formats. Near 1 the hardware's logarithm has too few bits, so a polynomial takes
/// its place.
pub fn pow_sixteen_bit<M: Hardware>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_hardware(x, y, |x, estimate| {
        let f = x - 1.0;
        f.abs().lt(1.0 / 32.0).select(f * f.polynomial(&LOG2_NEAR_ONE_F32), estimate)
    })
}

/// Every rare case makes y log2 x large or NaN. `refine` takes a number and the hardware's
/// logarithm of it, and returns a better one.
fn by_hardware<M: Hardware>(
    x: Float<M>,
    y: Float<M>,
    refine: fn(Float<M>, Float<M>) -> Float<M>,
) -> Float<M> {
    let rare = || {
        let logarithm = refine(x.abs(), hardware::log2_with_subnormals(x.abs()));
        with_special_cases(x, y, hardware::exp2_with_subnormals(y * logarithm))
    };
    let exponent = y * refine(x, hardware::log2(x));
    exponent.reaches(126.0).if_rare(rare, || hardware::exp2(exponent))
}

/// C's `pow`, from the `magnitude` |x|^y. That may be NaN where y log2 |x| is 0 · ∞.
fn with_special_cases<M: Hardware>(x: Float<M>, y: Float<M>, magnitude: Float<M>) -> Float<M> {
    let is_whole = y.trunc().eq(y);
    let is_odd = is_whole & (y * 0.5).trunc().ne(y * 0.5);
    let is_one = y.eq(0.0) | x.eq(1.0) | (x.eq(-1.0) & is_whole);
    let magnitude = is_one.select(x.like(1.0), magnitude);
    let is_undefined = !is_whole & x.lt(0.0) & !x.is_infinite();
    is_undefined.select(x.like(f64::NAN), is_odd.select(magnitude.with_sign_of(x), magnitude))
}

/// `float` under `afn` on any GPU: the approximate `exp2` and `log2` that it has, with the sign and
/// the special cases that the formula alone gets wrong.
pub fn pow_by_exp2<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    let logarithm = x.abs().call(Function::Log2);
    let is_one = y.eq(0.0) | logarithm.eq(0.0);
    let magnitude = is_one.select(x.like(0.0), y * logarithm).call(Function::Exp2);
    let half = y * 0.5;
    let is_fraction = y.trunc().ne(y);
    let is_odd = !is_fraction & half.trunc().ne(half);
    let signed = is_odd.select(magnitude.with_sign_of(x), magnitude);
    let is_undefined = is_fraction & x.lt(0.0) & !x.is_infinite();
    is_undefined.select(x.like(f64::NAN), signed)
}
