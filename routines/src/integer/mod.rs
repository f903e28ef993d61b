//! Operations on integers that are wider than a back end handles.

pub mod convert;
pub mod divide;
pub mod fixed_point;
pub mod funnel_shift;
pub mod overflow;

use crate::numbers::{Arithmetic, Int};

/// The widest integer that both back ends handle in full.
pub const WORD: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// Truncates `number`, or extends it as a number of this signedness.
    pub fn resize<M: Arithmetic>(self, number: Int<M>, bits: u32) -> Int<M> {
        if self == Self::Signed { number.resize_signed(bits) } else { number.resize_unsigned(bits) }
    }

    /// The least and the greatest value of the type of `model`.
    fn limits<M: Arithmetic>(self, model: Int<M>) -> (Int<M>, Int<M>) {
        let greatest = model.like(-1) >> u32::from(self == Self::Signed);
        (!greatest, greatest)
    }
}
