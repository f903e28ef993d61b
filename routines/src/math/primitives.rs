//! The steps in which a tuned routine and a portable one differ. The first starts from an
//! approximation instruction, and the second uses a correctly rounded operation.

use super::coefficients::EXP2_F32;
use crate::numbers::Format::{Double, Single};
use crate::numbers::{Float, Hardware, hardware};

impl<M: Hardware> Float<M> {
    /// 1 / `self` to a `float`'s 23 bits or a `double`'s 38, for `divide` to finish.
    pub(super) fn rough_reciprocal(self) -> Self {
        if !self.machine.may_approximate() {
            return self.like(1.0) / self;
        }
        let estimate = hardware::reciprocal(self);
        match self.format() {
            Double => estimate.fma((-self).fma(estimate, 1.0), estimate),
            _ => estimate,
        }
    }

    /// 1 / `self` within 1 ULP, where both are normal. A `float` may also be 0 or ∞.
    pub(super) fn reciprocal(self) -> Self {
        if !self.machine.may_approximate() || self.format() != Double {
            return self.rough_reciprocal();
        }
        let estimate = hardware::reciprocal(self);
        let error = (-self).fma(estimate, 1.0);
        estimate.fma(error.fma(error, error), estimate)
    }

    /// `self / divisor` to just over ½ ULP, where the divisor and its reciprocal are normal.
    pub(super) fn divide(self, divisor: Self) -> Self {
        if !self.machine.may_approximate() {
            return self / divisor;
        }
        let reciprocal = divisor.rough_reciprocal();
        let quotient = self * reciprocal;
        (-quotient).fma(divisor, self).fma(reciprocal, quotient)
    }

    /// 1 / √`self` within 1½ ULP, for a positive normal number. A `float` may be any but a
    /// subnormal one.
    pub(super) fn reciprocal_root(self) -> Self {
        if !self.machine.may_approximate() {
            return self.like(1.0) / self.sqrt();
        }
        let estimate = hardware::reciprocal_root(self);
        if self.format() != Double {
            return estimate;
        }
        // The estimate has only a high word, so its square is exact.
        let error = (-self).fma(estimate * estimate, 1.0);
        (estimate * error).fma(error.fma(0.375, 0.5), estimate)
    }

    /// √`self` within 2 ULP, for a positive normal number.
    pub(super) fn rough_root(self) -> Self {
        match self.machine.may_approximate() && self.format() == Single {
            true => hardware::root(self),
            false => self.root(),
        }
    }

    /// The same to just over ½ ULP.
    pub(super) fn root(self) -> Self {
        self.root_near(|| self)
    }

    /// The same for 0 too, but not for the numbers next to it. A negative number gives NaN.
    pub(super) fn root_or_zero(self) -> Self {
        self.root_near(|| self + self.smallest_normal())
    }

    /// Newton's method, from the reciprocal root of `nearby`.
    fn root_near(self, nearby: impl FnOnce() -> Self) -> Self {
        if !self.machine.may_approximate() {
            return self.sqrt();
        }
        let reciprocal = hardware::reciprocal_root(nearby());
        let half = reciprocal * 0.5;
        let improve = |root: Self, _| (-root).fma(root, self).fma(half, root);
        (0..self.by_width(1, 2)).fold(self * reciprocal, improve)
    }

    /// 2^`self` within 2½ ULP, for a `float` from -125 to 127. Beyond those the result is at least
    /// as extreme, and a NaN may give anything.
    pub(super) fn rough_exp2(self) -> Self {
        if self.machine.may_approximate() {
            return hardware::exp2(self);
        }
        let clamped = self.max(-125.0).min(127.0);
        let (n, exponent) = clamped.round_product(self.like(1.0));
        let r = clamped - n;
        r.fma(r.polynomial(&EXP2_F32), 1.0).add_to_exponent(exponent)
    }

    /// |`self`|^(-2/3) of a normal `float`, to 16 bits, or to 19 between 1 and 8.
    pub(super) fn inverse_cube_root_squared(self) -> Self {
        let a = self.abs();
        if self.machine.may_approximate() {
            return hardware::exp2(hardware::log2(a) * (-2.0 / 3.0));
        }
        // A bit pattern is nearly a logarithm, and the constant centres the error of 6%.
        let pattern = a.to_bits().like(0x69bc_5000) - (a.to_bits().udiv(3) << 1);
        (0..2).fold(pattern.as_float(Single), |estimate, _| {
            let root = a * estimate;
            let error = (-root).fma(root * estimate, 1.0);
            (estimate * error).fma(error.fma(2.0 / 9.0, 1.0 / 3.0), estimate)
        })
    }
}
