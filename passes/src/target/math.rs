//! Which math functions a back end compiles by itself, by format, processor and LLVM version.

use gpupasses_bridge::LLVM_MAJOR;
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::formats::{
    ALL, BF16, F16, F32, F32_F64, NOT_BF16, NOT_F64, SIXTEEN_BIT,
};
use gpupasses_routines::numbers::{Approximation, Format};

use super::instructions::{FIRST_SM_WITH_ALL_OF_BFLOAT, FIRST_SM_WITH_BFLOAT, FIRST_SM_WITH_HALF};
use super::{Gpu, Target};

/// What the back end makes of an operation that is left to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    /// A crash, or a call to a function that nothing defines.
    Missing,
    /// Code that computes wrong values.
    Inexact,
    Exact,
}

/// Some cases that a back end compiles.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Native {
    gpu: Gpu,
    formats: &'static [Format],
    support: Support,
    first_llvm: u32,
    /// See [`Target::generation`].
    first_generation: u32,
    needs_afn: bool,
    scalars_only: bool,
}

const EVERYWHERE: &[Native] = &[nvptx(ALL), amdgpu(ALL)];

/// A function that is not listed is missing from both back ends.
fn native_cases(function: Function) -> &'static [Native] {
    use Function::*;
    macro_rules! cases {
        ($($case:expr),* $(,)?) => { const { &[$($case),*] } };
    }
    match function {
        // Without `afn`, AMDGPU emits the same bare hardware approximation as with it.
        Sin | Cos => {
            cases![nvptx(NOT_F64).afn().since(21), amdgpu(NOT_F64).afn(), amdgpu(NOT_F64).inexact()]
        }
        SinCos => cases![amdgpu(NOT_F64).afn().since(20), amdgpu(NOT_F64).inexact().since(20)],
        Tanh => cases![nvptx(NOT_F64).afn().since(22).since_processor(FIRST_SM_WITH_TANH)],
        Exp | Log2 => cases![amdgpu(NOT_F64)],
        // Older versions compute e^x for a `half`.
        Exp10 => cases![amdgpu(BF16), amdgpu(F32), amdgpu(F16).since(22)],
        // For a `half`, the logarithm to base 2 and its factor are both rounded to `half`.
        Log | Log10 => cases![amdgpu(BF16), amdgpu(F32), amdgpu(F16).afn(), amdgpu(F16).inexact()],
        // Where it is inexact, it is computed in `float` and so rounded twice.
        Fma => cases![
            nvptx(F32_F64),
            amdgpu(F32_F64),
            nvptx(F16).since_processor(FIRST_SM_WITH_HALF),
            amdgpu(F16).since_processor(8),
            nvptx(BF16).since_processor(FIRST_SM_WITH_BFLOAT),
            nvptx(SIXTEEN_BIT).afn(),
            amdgpu(SIXTEEN_BIT).afn(),
            nvptx(SIXTEEN_BIT).inexact(),
            amdgpu(SIXTEEN_BIT).inexact(),
        ],
        // NVPTX's `float` instruction is what libdevice uses too; the 16-bit ones misround.
        Exp2 => cases![
            nvptx(F32).since(20),
            nvptx(SIXTEEN_BIT).afn().since(20),
            nvptx(SIXTEEN_BIT).inexact().since(20),
            amdgpu(NOT_F64),
        ],
        Pow | Powi => cases![amdgpu(NOT_F64).inexact()],
        // Where it is inexact, it is `x - trunc(x / y) * y`.
        Fmod => {
            cases![nvptx(ALL).inexact(), amdgpu(NOT_BF16).inexact(), amdgpu(NOT_BF16).since(22)]
        }
        Ldexp => cases![nvptx(F32_F64).since(19), amdgpu(ALL)],
        Frexp => cases![nvptx(F32_F64).scalars().since(19), amdgpu(ALL)],
        // AMDGPU has these from LLVM 20, but folds a constant operand only after it has selected
        // the users in other blocks. It then turns their `or` with -1 into the other operand.
        Lrint | Llrint | Lround | Llround => cases![],
        Canonicalize => cases![
            nvptx(F32_F64).scalars().since(21),
            nvptx(F16).scalars().since(21).since_processor(FIRST_SM_WITH_HALF),
            amdgpu(ALL),
        ],
        Minimum | Maximum => cases![
            nvptx(NOT_F64).since_processor(80),
            nvptx(NOT_BF16).since(19),
            nvptx(ALL).since(20),
            amdgpu(ALL).since(19),
        ],
        MinimumNum | MaximumNum => cases![nvptx(ALL).since(21), amdgpu(ALL).since(20)],
        RoundEven => cases![
            nvptx(NOT_BF16),
            nvptx(BF16).since(19),
            nvptx(BF16).since_processor(FIRST_SM_WITH_ALL_OF_BFLOAT),
            amdgpu(ALL),
        ],
        Sqrt | Floor | Ceil | Trunc | Rint | Nearbyint | Round | Fabs | Copysign | FmulAdd
        | Fmin | Fmax => EVERYWHERE,
        _ => &[],
    }
}

const fn nvptx(formats: &'static [Format]) -> Native {
    Native {
        gpu: Gpu::Nvptx,
        formats,
        support: Support::Exact,
        first_llvm: 0,
        first_generation: 0,
        needs_afn: false,
        scalars_only: false,
    }
}

const fn amdgpu(formats: &'static [Format]) -> Native {
    Native { gpu: Gpu::Amdgpu, ..nvptx(formats) }
}

impl Native {
    const fn inexact(self) -> Self {
        Self { support: Support::Inexact, ..self }
    }

    const fn since(self, llvm: u32) -> Self {
        Self { first_llvm: llvm, ..self }
    }

    const fn since_processor(self, generation: u32) -> Self {
        Self { first_generation: generation, ..self }
    }

    const fn afn(self) -> Self {
        Self { needs_afn: true, ..self }
    }

    const fn scalars(self) -> Self {
        Self { scalars_only: true, ..self }
    }
}

/// Whether every back end compiles `function` right, so that no target need be looked at.
pub fn is_always_native(function: Function) -> bool {
    native_cases(function) == EVERYWHERE
}

/// sm_75 has `tanh` and the `half` approximations too, but not in its default version of PTX.
const FIRST_SM_WITH_TANH: u32 = 80;
const FIRST_SM_WITH_BFLOAT_APPROXIMATIONS: u32 = 90;

impl Target {
    pub fn support(
        &self,
        function: Function,
        format: Format,
        is_vector: bool,
        afn: bool,
    ) -> Support {
        let fits = |case: &&Native| {
            case.gpu == self.gpu
                && case.formats.contains(&format)
                && case.first_llvm <= LLVM_MAJOR
                && case.first_generation <= self.generation()
                && (afn || !case.needs_afn)
                && !(is_vector && case.scalars_only)
        };
        let fitting = native_cases(function).iter().filter(fits);
        fitting.map(|case| case.support).max().unwrap_or(Support::Missing)
    }

    /// Whether the processor has the instruction, on an operand of `format`.
    pub fn has_approximation(&self, approximation: Approximation, format: Format) -> bool {
        let first_sm = match (approximation, format) {
            (_, Format::BFloat) => FIRST_SM_WITH_BFLOAT_APPROXIMATIONS,
            (_, Format::Half) | (Approximation::Tanh, _) => FIRST_SM_WITH_TANH,
            _ => 0,
        };
        self.gpu == Gpu::Nvptx && self.sm() >= first_sm
    }
}
