//! `pow` as 2^(y log2 |x|). One branch leads to all that is unusual: a base that is not a
//! positive normal number, and a result outside the normal range.

use super::coefficients::*;
use super::hardware;
use super::logarithm::log2_extended;
use crate::emit::Float;

/// Within 4 ULP for a `float` and 2 for a `double`. The error is largest near the ends of the
/// range, where y magnifies that of the logarithm most.
pub fn pow<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    let a = x.abs();
    let (logarithm, logarithm_low) = log2_extended(a);
    let (n, exponent) = y.round_product(logarithm);
    let r = y.fma(logarithm_low, y.fma(logarithm, -n));
    let significand = r.fma(r.polynomial(x.by_width(&EXP2_F32, &EXP2_F64)), 1.0);

    let is_ordinary = x.is_positive_normal() & !n.reaches(f64::from(x.kind().bias() - 1));
    is_ordinary
        .if_else(|| significand.add_to_exponent(exponent), || unusual_pow(x, y, significand, n))
}

/// `pow` where |x|^y, if it has a logarithm, is `significand` · 2^n.
fn unusual_pow<'c>(x: Float<'c>, y: Float<'c>, significand: Float<'c>, n: Float<'c>) -> Float<'c> {
    let a = x.abs();
    let has_logarithm = a.gt(0.0) & a.lt(f64::INFINITY);
    let n = has_logarithm.select(n, (a - 1.0) * f64::INFINITY * y);
    let out_of_range = n.lt(0.0).select(x.like(0.0), n * f64::INFINITY);
    let is_near_range = n.abs().lt(1.5 * f64::from(x.kind().bias()));
    with_special_cases(x, y, is_near_range.select(significand.scale(n.to_signed(32)), out_of_range))
}

/// `float` under `afn`: the hardware's two approximations, with C's signs and special cases.
pub fn approximate_pow<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    by_hardware(x, y, |_, estimate| estimate)
}

/// Near 1 the hardware's logarithm has too few bits, and gives way to a polynomial. Within 0.6 ULP
/// once rounded.
pub fn pow_narrow<'c>(x: Float<'c>, y: Float<'c>) -> Float<'c> {
    by_hardware(x, y, |x, estimate| {
        let f = x - 1.0;
        f.abs().lt(1.0 / 32.0).select(f * f.polynomial(&LOG2_NEAR_ONE_F32), estimate)
    })
}

/// All that is unusual makes y log2 x large or NaN. `refine` takes a number and its logarithm.
fn by_hardware<'c>(
    x: Float<'c>,
    y: Float<'c>,
    refine: fn(Float<'c>, Float<'c>) -> Float<'c>,
) -> Float<'c> {
    let unusual = || {
        let logarithm = refine(x.abs(), hardware::log2_with_subnormals(x.abs()));
        with_special_cases(x, y, hardware::exp2_with_subnormals(y * logarithm))
    };
    let exponent = y * refine(x, hardware::log2(x));
    exponent.reaches(126.0).if_else(unusual, || hardware::exp2(exponent))
}

/// From |x|^y, which may be NaN where it is 0 · ∞ in the exponent, to C's `pow`.
fn with_special_cases<'c>(x: Float<'c>, y: Float<'c>, magnitude: Float<'c>) -> Float<'c> {
    let is_whole = y.trunc().eq(y);
    let is_odd = is_whole & (y * 0.5).trunc().ne(y * 0.5);
    let is_one = y.eq(0.0) | x.eq(1.0) | (x.eq(-1.0) & is_whole);
    let magnitude = is_one.select(x.like(1.0), magnitude);
    let is_undefined = !is_whole & x.lt(0.0) & !x.is_infinite();
    is_undefined.select(x.like(f64::NAN), is_odd.select(magnitude.with_sign_of(x), magnitude))
}
