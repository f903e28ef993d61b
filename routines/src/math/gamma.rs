//! The gamma function's relatives.

use super::{Function, Library};
use crate::numbers::{Float, Int};

/// `lgamma`, and the sign of the gamma function. That is negative at -0, and between each odd
/// negative integer and the next integer above it.
pub fn lgamma_with_sign<M: Library>(x: Float<M>) -> (Float<M>, Int<M>) {
    let (whole, half) = (x.trunc(), x.trunc() * 0.5);
    let is_between = whole.ne(x) & half.trunc().eq(half);
    let is_negative = x.to_bits().slt(0) & (is_between | x.eq(0.0));
    let one = Int::<M>::constant(x.machine, 32, 1);
    (x.call(Function::Lgamma), is_negative.select(-one, one))
}
