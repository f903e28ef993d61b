//! `fmuladd`, and `fma` on the 16-bit formats for processors that have it only on `float`.

use super::{Function, Library};
use crate::numbers::{Float, Machine};

/// A portable `fmuladd`, which may not leave it to the back end whether to fuse.
pub fn always_fused<M: Library>(x: Float<M>, y: Float<M>, z: Float<M>) -> Float<M> {
    Float::new(x.machine, x.machine.call(Function::Fma, &[x.value, y.value, z.value])[0])
}

/// Rounds the `float` result to odd, so that narrowing it gives what one rounding would.
///
/// That needs only the sign of its error. The product is exact, so subtracting the sum from the
/// larger term is exact too. Subtracting it from the smaller one gives the same sign or 0, so the
/// two can be added instead of compared. An infinite error means that the product is beyond
/// `float`, and then a finite sum is exact.
pub fn fma_sixteen_bit<M: Machine>(x: Float<M>, y: Float<M>, z: Float<M>) -> Float<M> {
    let format = x.format();
    let (x, y, z) = (x.widened(), y.widened(), z.widened());
    let sum = x.fma(y, z);
    let error = (x.fma(y, -sum) + z) + x.fma(y, z - sum);
    let bits = sum.to_bits();
    let toward_zero = bits + (bits ^ error.to_bits()).ashr(31);
    let is_inexact = error.is_finite() & error.ne(0.0);
    is_inexact.select(toward_zero | 1, bits).as_float(sum.format()).to(format)
}
