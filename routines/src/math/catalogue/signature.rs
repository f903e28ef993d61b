//! The operands and results that math functions have.

/// An operand or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Of the function's format.
    Real,
    /// C's `int` in the libraries, and of any width in an intrinsic.
    Int,
    /// C's `long` or `long long`, and of any width in an intrinsic.
    Long,
    /// C's `long double`, which is `double` on both GPUs.
    LongDouble,
    /// A C string.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signature {
    pub operands: &'static [Part],
    /// An intrinsic returns several as a struct. C returns the first and stores the others.
    pub results: &'static [Part],
    /// Whether C and libdevice store the first result too, and return nothing.
    pub stores_all: bool,
}

impl Signature {
    const fn new(operands: &'static [Part], results: &'static [Part]) -> Self {
        Self { operands, results, stores_all: false }
    }
}

use Part::{Int, Long, LongDouble, Real, Text};
pub const UNARY: Signature = Signature::new(&[Real], &[Real]);
pub const BINARY: Signature = Signature::new(&[Real, Real], &[Real]);
pub const TERNARY: Signature = Signature::new(&[Real, Real, Real], &[Real]);
pub const WITH_INT: Signature = Signature::new(&[Real, Int], &[Real]);
pub const WITH_LONG: Signature = Signature::new(&[Real, Long], &[Real]);
pub const WITH_LONG_DOUBLE: Signature = Signature::new(&[Real, LongDouble], &[Real]);
pub const OF_ORDER: Signature = Signature::new(&[Int, Real], &[Real]);
pub const FROM_TEXT: Signature = Signature::new(&[Text], &[Real]);
pub const TO_INT: Signature = Signature::new(&[Real], &[Int]);
pub const TO_LONG: Signature = Signature::new(&[Real], &[Long]);
pub const TO_REAL_AND_INT: Signature = Signature::new(&[Real], &[Real, Int]);
pub const BINARY_TO_REAL_AND_INT: Signature = Signature::new(&[Real, Real], &[Real, Int]);
pub const TO_PARTS: Signature = Signature::new(&[Real], &[Real, Real]);
pub const TO_PAIR: Signature = Signature { stores_all: true, ..TO_PARTS };
