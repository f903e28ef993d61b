//! How the math table says what a back end does with an operation, by LLVM version and type.

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_bridge::ir::FloatKind;

use crate::target::{Gpu, Target};

/// What the back end makes of an operation that is left to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// A crash, or a call to a function that nothing defines.
    Missing,
    /// Code that computes wrong values.
    Inexact,
    Exact,
}

pub const ALL: &[FloatKind] = &FloatKind::ALL;
pub const F32: &[FloatKind] = &[FloatKind::Float];
pub const F32_F64: &[FloatKind] = &[FloatKind::Float, FloatKind::Double];
pub const SIXTEEN_BIT: &[FloatKind] = &[FloatKind::Half, FloatKind::BFloat];
pub const NOT_F64: &[FloatKind] = &[FloatKind::Half, FloatKind::BFloat, FloatKind::Float];
pub const NOT_BF16: &[FloatKind] = &[FloatKind::Half, FloatKind::Float, FloatKind::Double];

/// Some cases that a back end compiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Native {
    gpu: Gpu,
    kinds: &'static [FloatKind],
    support: Support,
    first_llvm: u32,
    first_sm: u32,
    needs_afn: bool,
    scalars_only: bool,
}

pub const EVERYWHERE: &[Native] = &[nvptx(ALL), amdgpu(ALL)];

pub const fn nvptx(kinds: &'static [FloatKind]) -> Native {
    Native {
        gpu: Gpu::Nvptx,
        kinds,
        support: Support::Exact,
        first_llvm: 0,
        first_sm: 0,
        needs_afn: false,
        scalars_only: false,
    }
}

pub const fn amdgpu(kinds: &'static [FloatKind]) -> Native {
    Native { gpu: Gpu::Amdgpu, ..nvptx(kinds) }
}

impl Native {
    pub const fn inexact(self) -> Self {
        Self { support: Support::Inexact, ..self }
    }

    pub const fn since(self, llvm: u32) -> Self {
        Self { first_llvm: llvm, ..self }
    }

    pub const fn since_sm(self, sm: u32) -> Self {
        Self { first_sm: sm, ..self }
    }

    pub const fn afn(self) -> Self {
        Self { needs_afn: true, ..self }
    }

    pub const fn scalars(self) -> Self {
        Self { scalars_only: true, ..self }
    }
}

/// The best of the `cases` that fit.
pub fn best(
    cases: &[Native],
    target: &Target,
    kind: FloatKind,
    is_vector: bool,
    afn: bool,
) -> Support {
    let fits = |case: &&Native| {
        case.gpu == target.gpu
            && case.kinds.contains(&kind)
            && case.first_llvm <= LLVM_MAJOR
            && case.first_sm <= target.sm()
            && (afn || !case.needs_afn)
            && !(is_vector && case.scalars_only)
    };
    cases.iter().filter(fits).map(|case| case.support).max().unwrap_or(Support::Missing)
}
