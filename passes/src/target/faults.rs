//! The back-end faults that only some versions of LLVM have. A fault that all have needs no row.

use std::ops::Range;

use gpupasses_bridge::LLVM_MAJOR;

use super::NO_VERSION;
use crate::target::Gpu;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    /// `sitofp i1 true` gives +1 instead of -1. To `bfloat` it does so in every version.
    SignOfBool,
    /// An `i1` cannot be converted to `bfloat`.
    BoolToBFloat,
    /// AMDGPU truncates `float` to `bfloat` instead of rounding. NVPTX cannot convert between the
    /// two before sm_80.
    BFloatConversion,
    /// On a processor that converts pairs of `float`, a `double` is narrowed through `float`.
    PackedNarrowing,
    /// A product that is converted to `bfloat` loses the sign of zero, as one to `half` always does.
    NarrowedBFloatProduct,
    /// From GFX9 on, a constant -0 in the low half of a pair of 16-bit numbers may become +0.
    PackedNegativeZero,
    /// With 16-bit registers, as on GFX11, `copysign` may read the wrong bit of a `double`.
    SignOfDouble,
    /// With 16-bit registers, a uniform value from another block may be lost in a vector.
    HalfRegisters,
    /// Sign-extended operands of `udiv` and `urem` count as short. From LLVM 20, only in
    /// unoptimized code.
    ShortUnsignedDivision,
    /// `llvm.copysign` is built from `abs` and `neg`. On 16-bit types every version does that.
    ArithmeticCopySign,
    /// Integer logic on the sign bit of a number becomes `fneg` or `llvm.fabs`.
    SignMaskAsArithmetic,
    /// An extended `shl nsw` into the sign bit becomes a product with a negative factor.
    WidenedShift,
    /// A difference of pairs of `i16` becomes `sub.s16x2`, which PTX does not have.
    PackedSubtraction,
    /// `bfloat` arithmetic gets `.ftz` where `float` is flushed. Comparisons always do.
    FlushedBFloat,
    /// So does the widening of `bfloat`, on processors that lack that form.
    FlushedWidening,
    /// A short integer that is 0 has 32 leading zeros.
    NarrowLeadingZeros,
    /// A vector of `float` that is narrowed and stored is not converted.
    NarrowingStore,
    /// A branch on an ordered comparison of `i1` cannot be selected.
    BoolCompare,
    /// The overflow check of a signed product wider than 64 bits calls `__muloti4`, which no GPU
    /// library defines.
    SignedProductOverflow,
    /// A variable of type `fp128` is printed as a `double`.
    Fp128Variable,
    /// An `fp128` parameter or result crashes the back end.
    Fp128Parameter,
    /// An integer parameter or result wider than 128 bits crashes the back end.
    HugeParameter,
    /// A `<2 x i8>` crashes the back end as an argument or a result.
    BytePairParameter,
    /// So does a vector of 8-bit or 16-bit lanes that fills 3, 5, 6, 7, 9... words of 32 bits.
    UnevenVectorParameter,
    /// An alias of a function is not declared before its callers.
    FunctionAlias,
    /// A `memmove` is expanded after address spaces are inferred, and its overlap test then
    /// compares addresses of different spaces.
    LateMemmove,
    /// A long `memmove` is a loop over bytes, although a `memcpy` is not.
    BytewiseMemmove,
    /// A copy or a fill of 65 to 127 bytes is a loop over bytes, as a longer one always is.
    ShortCopyLoop,
    /// Fences, acquiring loads and releasing stores cannot be selected.
    Ordering,
    /// There is no `cluster` scope.
    ClusterScope,
    /// A 64-bit atomic through a generic pointer does not work on the stack.
    WideStackAtomic,
    /// No atomic is wider than 64 bits.
    Atomic128,
    /// An `alloca` of run-time size cannot be selected. On AMDGPU, one of fixed size outside the
    /// entry block gets a wrong address.
    DynamicAlloca,
    /// The address of an `alloca` outside the fixed frame is too large by a factor of the wave size,
    /// where the stack is a buffer.
    WaveScaledAlloca,
    /// `llvm.stacksave` divides the stack pointer by the wave size, even where the stack is flat.
    WaveScaledStackSave,
    /// A negative constant that is added to a stack slot's generic address loses its carry.
    FrameCarry,
    /// An `alloca` of run-time size gets the alignment 0, unless it is aligned more strictly than
    /// the stack.
    DynamicAllocaAlignment,
    /// A variadic function cannot be called.
    VariadicCall,
    /// `llvm.va_start` does not give a generic pointer to the arguments.
    VariadicDefinition,
    /// A uniform value that outlives a divergent loop may be read from its scalar register.
    TemporalDivergence,
    /// A global constructor or destructor is an error, unless an option of the back end is set.
    GlobalConstructor,
    /// `callbr` crashes the back end.
    AssemblyGoto,
    /// A cast between two address spaces, neither of them generic, is an error.
    DirectSpaceCast,
    /// A vector of pointers cannot be cast to another address space.
    VectorSpaceCast,
    /// There is no address space 7, for the shared memory of a cluster.
    ClusterSpace,
    /// A `cmpxchg` loses its ordering.
    ExchangeOrdering,
    /// A `cmpxchg` loses its scope.
    ExchangeScope,
    /// A store of `i129`, `i257` and so on crashes the back end.
    OddStore,
    /// `llvm.fptrunc.round` can be selected only from `float` to `half`, upward or downward.
    FewRoundedTruncs,
    /// `va_arg` of any vector crashes the back end.
    VectorVaArg,
    /// A `resume` that is reached without a landing pad crashes the back end.
    Resume,
    /// A call with a `deopt` operand bundle crashes the back end.
    DeoptBundle,
    /// A call with an operand bundle that the back end does not know crashes it.
    UnknownBundle,
    /// The attribute `"amdgpu-unsafe-fp-atomics"` is ignored.
    UnsafeAtomicsAttribute,
    /// `infer-address-spaces` leaves a null operand where a pointer that is derived from a variable
    /// in address space 0 is merged with a pointer into another space.
    GenericVariable,
    /// A second offset of an address in an initializer is printed as `(a+8)+4`, which `ptxas`
    /// cannot parse.
    NestedOffset,
    /// A call whose type differs from its callee's stays a direct call, which `ptxas` rejects.
    MismatchedCall,
    /// A `byval` parameter that is not only loaded from is copied to the stack without a loop.
    UnrolledParameterCopy,
}

/// Each fault of a back end, and the versions of LLVM that have it.
const TABLE: &[(Fault, Gpu, Range<u32>)] = &[
    (Fault::SignOfBool, Gpu::Nvptx, 18..20),
    (Fault::BoolToBFloat, Gpu::Amdgpu, 18..21),
    (Fault::BFloatConversion, Gpu::Nvptx, 18..19),
    (Fault::BFloatConversion, Gpu::Amdgpu, 18..19),
    (Fault::PackedNarrowing, Gpu::Amdgpu, 20..21),
    (Fault::NarrowedBFloatProduct, Gpu::Amdgpu, 22..NO_VERSION),
    (Fault::PackedNegativeZero, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::SignOfDouble, Gpu::Amdgpu, 21..NO_VERSION),
    (Fault::HalfRegisters, Gpu::Amdgpu, 22..NO_VERSION),
    (Fault::ShortUnsignedDivision, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::ArithmeticCopySign, Gpu::Nvptx, 18..20),
    (Fault::SignMaskAsArithmetic, Gpu::Nvptx, 18..21),
    (Fault::SignMaskAsArithmetic, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::WidenedShift, Gpu::Nvptx, 22..NO_VERSION),
    (Fault::PackedSubtraction, Gpu::Nvptx, 18..19),
    (Fault::FlushedBFloat, Gpu::Nvptx, 18..21),
    (Fault::FlushedWidening, Gpu::Nvptx, 18..22),
    (Fault::NarrowLeadingZeros, Gpu::Amdgpu, 18..19),
    (Fault::NarrowingStore, Gpu::Nvptx, 21..22),
    (Fault::BoolCompare, Gpu::Nvptx, 18..20),
    (Fault::SignedProductOverflow, Gpu::Nvptx, 18..19),
    (Fault::Fp128Variable, Gpu::Nvptx, 18..21),
    (Fault::Fp128Parameter, Gpu::Nvptx, 18..21),
    (Fault::HugeParameter, Gpu::Nvptx, 18..22),
    (Fault::BytePairParameter, Gpu::Nvptx, 18..22),
    (Fault::UnevenVectorParameter, Gpu::Nvptx, 18..20),
    (Fault::FunctionAlias, Gpu::Nvptx, 18..19),
    (Fault::LateMemmove, Gpu::Nvptx, 18..19),
    (Fault::BytewiseMemmove, Gpu::Amdgpu, 18..20),
    (Fault::ShortCopyLoop, Gpu::Nvptx, 19..NO_VERSION),
    (Fault::Ordering, Gpu::Nvptx, 18..20),
    (Fault::ClusterScope, Gpu::Amdgpu, 18..22),
    (Fault::WideStackAtomic, Gpu::Amdgpu, 18..20),
    (Fault::Atomic128, Gpu::Nvptx, 18..22),
    (Fault::Atomic128, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::DynamicAlloca, Gpu::Nvptx, 18..19),
    (Fault::DynamicAlloca, Gpu::Amdgpu, 18..20),
    (Fault::WaveScaledAlloca, Gpu::Amdgpu, 20..NO_VERSION),
    (Fault::WaveScaledStackSave, Gpu::Amdgpu, 18..NO_VERSION),
    (Fault::FrameCarry, Gpu::Amdgpu, 21..NO_VERSION),
    (Fault::DynamicAllocaAlignment, Gpu::Nvptx, 18..21),
    (Fault::VariadicCall, Gpu::Amdgpu, 18..19),
    (Fault::VariadicDefinition, Gpu::Nvptx, 18..19),
    (Fault::VariadicDefinition, Gpu::Amdgpu, 18..19),
    (Fault::GlobalConstructor, Gpu::Nvptx, 18..21),
    (Fault::TemporalDivergence, Gpu::Amdgpu, 21..NO_VERSION),
    (Fault::AssemblyGoto, Gpu::Amdgpu, 18..22),
    (Fault::DirectSpaceCast, Gpu::Nvptx, 18..21),
    (Fault::DirectSpaceCast, Gpu::Amdgpu, 18..20),
    (Fault::VectorSpaceCast, Gpu::Nvptx, 18..19),
    (Fault::VectorSpaceCast, Gpu::Amdgpu, 18..20),
    (Fault::ClusterSpace, Gpu::Nvptx, 18..21),
    (Fault::ExchangeOrdering, Gpu::Nvptx, 18..21),
    (Fault::ExchangeScope, Gpu::Nvptx, 18..22),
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
    (Fault::UnsafeAtomicsAttribute, Gpu::Amdgpu, 20..NO_VERSION),
    (Fault::GenericVariable, Gpu::Amdgpu, 22..NO_VERSION),
    (Fault::NestedOffset, Gpu::Nvptx, 18..21),
    (Fault::MismatchedCall, Gpu::Nvptx, 18..20),
    (Fault::UnrolledParameterCopy, Gpu::Nvptx, 18..20),
];

/// Whether [`Fault::OddStore`] affects a store of this many bits.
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
