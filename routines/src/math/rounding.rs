//! Rounding to an integer type, and splitting off the fraction. All are exact.

use super::catalogue::ResultWidth;
use super::{Function, Library};
use crate::numbers::{Float, Int, Machine};

/// Out of range the result is some value, which poison is not.
fn to_integer<M: Machine>(whole: Float<M>, ResultWidth(bits): ResultWidth) -> Int<M> {
    whole.to_signed(bits).frozen()
}

pub fn lrint<M: Library>(x: Float<M>, width: ResultWidth) -> Int<M> {
    to_integer(x.call(Function::Rint), width)
}

pub fn lround<M: Library>(x: Float<M>, width: ResultWidth) -> Int<M> {
    to_integer(x.call(Function::Round), width)
}

/// The fraction and the whole part.
pub fn modf<M: Machine>(x: Float<M>) -> (Float<M>, Float<M>) {
    let whole = x.trunc();
    let fraction = x.is_infinite().select(x.like(0.0), x - whole);
    (fraction.with_sign_of(x), whole)
}
