//! Additions to the expression layer.

use crate::expr::{Bool, Float, Int};

impl Int<'_> {
    /// Poison for 0.
    pub fn leading_zeros(self) -> Self {
        self.intrinsic("llvm.ctlz", &[self.builder.context().int(1).const_int(1)])
    }
}

impl<'c> Float<'c> {
    pub fn is_finite(self) -> Bool<'c> {
        self.abs().lt(f64::INFINITY)
    }

    /// A normal number of this type. The `exponent` is as wide as the type.
    pub fn power_of_two(self, exponent: Int<'c>) -> Self {
        let kind = self.kind();
        ((exponent + kind.bias()) << kind.fraction_bits()).as_float(kind)
    }
}
