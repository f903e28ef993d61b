//! How a routine calls other math functions, and what it may ask about its caller.

use super::Function;
use crate::numbers::{Float, Format, Int, Machine};

/// A machine that can compute every function of the catalogue, by whatever means suits it: a
/// routine, an instruction or a vendor's library.
pub trait Library: Machine {
    /// The results of `function`, in the format of its first floating-point operand.
    fn call(self, function: Function, operands: &[Self::Value]) -> Vec<Self::Value>;

    /// Whether the caller's arithmetic treats subnormal numbers of `format` as zero.
    fn flushes_subnormals(self, _format: Format) -> bool {
        false
    }

    /// Whether the caller prefers small code to fast code.
    fn optimizes_for_size(self) -> bool {
        false
    }

    /// The value of `number`, if that is known before the routine runs.
    fn known_value(self, _number: Int<Self>) -> Option<i64> {
        None
    }

    /// Runs `compute` without any promise of the caller's that no value is infinite.
    fn allowing_infinities<T>(self, compute: impl FnOnce() -> T) -> T {
        compute()
    }
}

impl<M: Library> Float<M> {
    /// A function of one operand.
    pub fn call(self, function: Function) -> Self {
        Self::new(self.machine, self.machine.call(function, &[self.value])[0])
    }

    /// A function of two operands, of which `self` is the first.
    pub fn call_with(self, function: Function, second: Self) -> Self {
        Self::new(self.machine, self.machine.call(function, &[self.value, second.value])[0])
    }

    /// A function of one operand and two results.
    pub fn call_for_pair(self, function: Function) -> (Self, Self) {
        let results = self.machine.call(function, &[self.value]);
        (Self::new(self.machine, results[0]), Self::new(self.machine, results[1]))
    }
}
