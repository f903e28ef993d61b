//! The faults that depend on the version of LLVM. Any other is in all of them.

use std::ops::Range;

use gpupasses_bridge::LLVM_MAJOR;

use super::NO_VERSION;
use crate::target::Gpu;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// `sitofp` gives +1 for an `i1` that is set. With `bfloat` every version does.
    SignOfBool,
    /// An `i1` cannot be converted to `bfloat`.
    BoolToBFloat,
    /// AMDGPU truncates to `bfloat`, and NVPTX cannot convert one before sm_80.
    BFloatConversion,
    /// A branch on an ordered comparison of `i1` cannot be selected.
    BoolCompare,
    /// The overflow check of a signed product wider than 64 bits calls a missing helper.
    SignedProductOverflow,
    /// A variable of type `fp128` is printed as a `double`.
    Fp128Variable,
    /// An `fp128` parameter or result crashes.
    Fp128Parameter,
    /// So does an integer wider than 128 bits.
    HugeParameter,
    /// An alias of a function is not declared before its callers.
    FunctionAlias,
    /// A `memmove` is expanded only after its address spaces are inferred.
    LateMemmove,
    /// Fences, acquiring loads and releasing stores cannot be selected.
    Ordering,
    /// There is no `cluster` scope.
    ClusterScope,
    /// A 64-bit atomic through a generic pointer does not work on the stack.
    WideStackAtomic,
    /// No atomic is wider than 64 bits.
    Atomic128,
    /// The stack cannot grow at run time.
    DynamicAlloca,
    /// Such a slot gets the alignment 0 unless it asks for more than the stack has.
    DynamicAllocaAlignment,
    /// A variadic function cannot be called.
    VariadicCall,
    /// `callbr` crashes.
    AssemblyGoto,
    /// A cast between two address spaces, neither of them generic, is an error.
    DirectSpaceCast,
    /// A vector of pointers cannot be cast to another address space.
    VectorSpaceCast,
    /// There is no address space 7, for the shared memory of a cluster.
    ClusterSpace,
    /// A `cmpxchg` loses its ordering.
    ExchangeOrdering,
    /// A store crashes if its integer has one bit more than a multiple of 128.
    OddStore,
    /// `llvm.fptrunc.round` serves only `float` to `half`, upward or downward.
    FewRoundedTruncs,
    /// `va_arg` crashes on any vector.
    VectorVaArg,
    /// A `resume` that no landing pad leads to crashes.
    Resume,
    /// A call with a `deopt` bundle crashes.
    DeoptBundle,
    /// So does one with a bundle that the back end has no use for.
    UnknownBundle,
}

/// Each fault of a back end, and the versions of LLVM that have it.
const TABLE: &[(Fault, Gpu, Range<u32>)] = &[
    (Fault::SignOfBool, Gpu::Nvptx, 18..20),
    (Fault::BoolToBFloat, Gpu::Amdgpu, 18..21),
    (Fault::BFloatConversion, Gpu::Nvptx, 18..19),
    (Fault::BFloatConversion, Gpu::Amdgpu, 18..19),
    (Fault::BoolCompare, Gpu::Nvptx, 18..20),
    (Fault::SignedProductOverflow, Gpu::Nvptx, 18..19),
    (Fault::Fp128Variable, Gpu::Nvptx, 18..21),
    (Fault::Fp128Parameter, Gpu::Nvptx, 18..21),
    (Fault::HugeParameter, Gpu::Nvptx, 18..22),
    (Fault::FunctionAlias, Gpu::Nvptx, 18..19),
    (Fault::LateMemmove, Gpu::Nvptx, 18..19),
    (Fault::Ordering, Gpu::Nvptx, 18..20),
    (Fault::ClusterScope, Gpu::Amdgpu, 18..22),
    (Fault::WideStackAtomic, Gpu::Amdgpu, 18..20),
    (Fault::Atomic128, Gpu::Nvptx, 18..22),
    (Fault::Atomic128, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::DynamicAlloca, Gpu::Nvptx, 18..19),
    (Fault::DynamicAlloca, Gpu::Amdgpu, 18..20),
    (Fault::DynamicAllocaAlignment, Gpu::Nvptx, 18..21),
    (Fault::VariadicCall, Gpu::Amdgpu, 18..19),
    (Fault::AssemblyGoto, Gpu::Amdgpu, 18..22),
    (Fault::DirectSpaceCast, Gpu::Nvptx, 18..21),
    (Fault::DirectSpaceCast, Gpu::Amdgpu, 18..20),
    (Fault::VectorSpaceCast, Gpu::Nvptx, 18..19),
    (Fault::VectorSpaceCast, Gpu::Amdgpu, 18..20),
    (Fault::ClusterSpace, Gpu::Nvptx, 18..21),
    (Fault::ExchangeOrdering, Gpu::Nvptx, 18..21),
    (Fault::OddStore, Gpu::Nvptx, 21..NO_VERSION),
    (Fault::FewRoundedTruncs, Gpu::Amdgpu, 18..20),
    (Fault::VectorVaArg, Gpu::Nvptx, 18..21),
    (Fault::VectorVaArg, Gpu::Nvptx, 22..NO_VERSION),
    (Fault::Resume, Gpu::Nvptx, 19..20),
    (Fault::Resume, Gpu::Nvptx, 22..NO_VERSION),
    (Fault::Resume, Gpu::Amdgpu, 19..20),
    (Fault::Resume, Gpu::Amdgpu, 22..NO_VERSION),
    (Fault::DeoptBundle, Gpu::Nvptx, 18..22),
    (Fault::DeoptBundle, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::UnknownBundle, Gpu::Nvptx, 21..NO_VERSION),
    (Fault::UnknownBundle, Gpu::Amdgpu, 21..NO_VERSION),
];

/// Whether [`Fault::OddStore`] strikes a store of this many bits.
pub fn is_odd_store(bits: u32) -> bool {
    bits > 1 && bits % 128 == 1
}

impl Gpu {
    /// Whether this back end has `fault` in the LLVM that the plugin was built for.
    pub fn has(self, fault: Fault) -> bool {
        TABLE.iter().any(|(known, gpu, versions)| {
            (*known, *gpu) == (fault, self) && versions.contains(&LLVM_MAJOR)
        })
    }
}
