//! `sinh` and `tanh` of any `double`, by their addition theorems. One formula serves small and
//! large operands, so the threads of a warp never diverge.

use std::f64::consts::LOG2_E;

use super::coefficients::*;
use super::steps::divide_extended;
use crate::numbers::{Float, Hardware};

/// With x = k ln 2 + r, sinh x = sinh(k ln 2) cosh r + cosh(k ln 2) sinh r.
pub fn sinh_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    let (a, one) = (x.abs().capped_near(711.0), x.like(1.0));
    let (k, exponent) = a.round_product(x.like(LOG2_E));
    let r = k.fma(-LN_2_F64[1], k.fma(-LN_2_F64[0], a));
    // 2^k alone overflows for the largest finite results, so part of it is applied last.
    let early = exponent.smin(1000);
    let (up, down) = (one.add_to_exponent(early - 1), one.add_to_exponent(-early - 1));
    let (sinh_k, cosh_k, z) = (up - down, up + down, r * r);
    let tail = (cosh_k * r).fma(z.polynomial(&SINH_F64), sinh_k * z.polynomial(&COSH_F64));
    let result = z.fma(tail, cosh_k.fma(r, sinh_k)) * one.add_to_exponent(exponent - early);
    result.with_sign_of(x)
}

/// With x = ½ k ln 2 + r and t = tanh r, tanh x = (2^k - 1 + (2^k + 1) t) / (2^k + 1 + (2^k - 1) t).
/// k is rounded down, so that no term cancels.
pub fn tanh_f64<M: Hardware>(x: Float<M>) -> Float<M> {
    // From here on the result rounds to 1.
    let a = x.abs().capped_near(19.125);
    // 2^k ± 1 is exact up to k = 52. Beyond that r leaves its polynomial's interval, but then
    // hardly affects the result.
    let (k, exponent) = (a.capped_near(18.25) - 0.17).round_product(x.like(2.0 * LOG2_E));
    let r = k.fma(-LN_2_F64[1] / 2.0, k.fma(-LN_2_F64[0] / 2.0, a));
    let t = r.odd_series(&TANH_F64);
    let power = x.like(1.0).add_to_exponent(exponent);
    let (less, more) = (power - 1.0, power + 1.0);
    divide_extended(more.fma_extended(t, less), less.fma_extended(t, more)).with_sign_of(x)
}
