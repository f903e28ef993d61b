//! What the catalogue says of a function, apart from its routines.

use super::{Part, Signature};
use crate::numbers::Format;

/// Which vendor libraries have a function, for `float` and `double`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Libraries {
    Neither,
    Libdevice,
    Both,
}

pub struct Row {
    /// The name of the `double` function in C, and in the vendor libraries after their prefix.
    pub name: &'static str,
    /// Whether a declared function of this name means the row.
    pub in_c: bool,
    /// LLVM's intrinsic, without its overload.
    pub intrinsic: Option<&'static str>,
    /// LLVM's instruction.
    pub instruction: Option<&'static str>,
    pub signature: Signature,
    pub libraries: Libraries,
    /// Whether libdevice has a `__nv_fast_` form for `float`, which `afn` selects.
    pub has_fast_form: bool,
    /// The error that NVIDIA states for `float` and for `double`, in ULP from the correctly rounded
    /// result. It is infinite where there is no such bound.
    pub nvidia_bounds: [f64; 2],
    /// Whether that bound fails near some of the function's zeros, where the error is only
    /// absolutely small.
    pub is_absolute_near_zeros: bool,
    ranges: &'static [(f64, f64)],
}

/// A correctly rounded C function that nothing else is known of.
pub const fn row(name: &'static str, signature: Signature) -> Row {
    Row {
        name,
        in_c: true,
        intrinsic: None,
        instruction: None,
        signature,
        libraries: Libraries::Neither,
        has_fast_form: false,
        nvidia_bounds: [0.0; 2],
        is_absolute_near_zeros: false,
        ranges: &[],
    }
}

impl Row {
    pub(super) const fn not_in_c(self) -> Self {
        Self { in_c: false, ..self }
    }

    pub(super) const fn intrinsic(self, name: &'static str) -> Self {
        Self { intrinsic: Some(name), ..self }
    }

    pub(super) const fn instruction(self, name: &'static str) -> Self {
        Self { instruction: Some(name), ..self }
    }

    pub(super) const fn in_libraries(self) -> Self {
        Self { libraries: Libraries::Both, ..self }
    }

    pub(super) const fn in_libdevice(self) -> Self {
        Self { libraries: Libraries::Libdevice, ..self }
    }

    pub(super) const fn fast(self) -> Self {
        Self { has_fast_form: true, ..self }
    }

    pub(super) const fn ulps(self, single: u32, double: u32) -> Self {
        Self { nvidia_bounds: [single as f64, double as f64], ..self }
    }

    pub(super) const fn unbounded(self) -> Self {
        Self { nvidia_bounds: [f64::INFINITY; 2], ..self }
    }

    pub(super) const fn absolute_near_zeros(self) -> Self {
        Self { is_absolute_near_zeros: true, ..self }
    }

    pub(super) const fn ranges(self, ranges: &'static [(f64, f64)]) -> Self {
        Self { ranges, ..self }
    }

    /// Where each operand ordinarily lies. Benchmarks draw from there, and tests most densely.
    pub fn ordinary_ranges(&self) -> impl Iterator<Item = (Part, (f64, f64))> {
        const DEFAULT: (f64, f64) = (-10.0, 10.0);
        let ranges = self.ranges.iter().copied().chain(std::iter::repeat(DEFAULT));
        self.signature.operands.iter().copied().zip(ranges)
    }

    /// What LLVM calls the function, if it has it.
    pub fn llvm_name(&self) -> Option<&'static str> {
        self.instruction.or(self.intrinsic)
    }

    /// Each name that C has for the function, with its format. On both GPUs `long double` is
    /// `double`.
    pub fn c_names(&self) -> impl Iterator<Item = (String, Format)> {
        use Format::{Double, Half, Single};
        let suffixes = [
            ("", Double),
            ("f", Single),
            ("l", Double),
            ("f16", Half),
            ("f32", Single),
            ("f64", Double),
        ];
        let spell = |suffix| match self.name.strip_suffix("_r") {
            Some(stem) => format!("{stem}{suffix}_r"),
            None => format!("{}{suffix}", self.name),
        };
        let names = suffixes.map(|(suffix, format)| (spell(suffix), format));
        names.into_iter().filter(|_| self.in_c)
    }
}
