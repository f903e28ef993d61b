//! Operations on integers that are wider than a back end handles, and faster division.

pub mod convert;
pub mod divide;
pub mod divide_word;
pub mod fixed_point;
pub mod funnel_shift;
pub mod overflow;

use crate::numbers::{Arithmetic, Int};

/// The widest integer that both back ends handle in full.
pub const WORD: u32 = 64;

/// A quotient, rounded toward zero, and the remainder.
pub type Divided<M> = (Int<M>, Int<M>);

/// Finishes an unsigned division by `d` whose quotient may be too small by 1.
fn correct<M: Arithmetic>((quotient, rest): Divided<M>, d: Int<M>) -> Divided<M> {
    let is_short = rest.uge(d);
    (quotient + is_short.to_int(d.width()), is_short.select(rest - d, rest))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// Truncates `number`, or extends it as a number of this signedness.
    pub fn resize<M: Arithmetic>(self, number: Int<M>, bits: u32) -> Int<M> {
        if self == Self::Signed { number.resize_signed(bits) } else { number.resize_unsigned(bits) }
    }

    /// The absolute value of `number`, as an unsigned number.
    fn magnitude<M: Arithmetic>(self, number: Int<M>) -> Int<M> {
        if self == Self::Signed { number.magnitude() } else { number }
    }

    /// The quotient and the remainder of `n / d`, from those of the magnitudes.
    fn restore<M: Arithmetic>(self, n: Int<M>, d: Int<M>, results: Divided<M>) -> Divided<M> {
        let [quotient, remainder] = [results.0, results.1].map(|x| x.resize_unsigned(n.width()));
        if self == Self::Unsigned {
            return (quotient, remainder);
        }
        let with_sign_of = |model: Int<M>, x: Int<M>| model.slt(0).select(-x, x);
        (with_sign_of(n ^ d, quotient), with_sign_of(n, remainder))
    }

    /// The least and the greatest value of the type of `model`.
    fn limits<M: Arithmetic>(self, model: Int<M>) -> (Int<M>, Int<M>) {
        let greatest = model.like(-1) >> u32::from(self == Self::Signed);
        (!greatest, greatest)
    }
}
