//! Operations on wide integers: which there are, and the code for each.

mod convert;
mod divide;
mod fixed_point;
mod funnel_shift;
mod job;
mod overflow;

pub use job::Job;

use crate::emit::Int;

/// The widest integer that both back ends handle in full.
const WORD: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    fn name(self) -> &'static str {
        if self == Self::Signed { "signed" } else { "unsigned" }
    }

    fn resize(self, number: Int, bits: u32) -> Int {
        if self == Self::Signed { number.resize_signed(bits) } else { number.resize_unsigned(bits) }
    }

    /// The least and the greatest value of the type of `model`.
    fn limits(self, model: Int) -> (Int, Int) {
        let greatest = model.like(-1) >> u32::from(self == Self::Signed);
        (!greatest, greatest)
    }
}
