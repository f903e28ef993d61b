//! What a back end makes of conversions and arithmetic, by processor. Where the processor is not
//! known, each answer is the one that is safe on all.

use gpupasses_bridge::ir::Module;
use gpupasses_routines::numbers::Format;

use super::faults::Fault;
use super::{Gpu, Target, is_for_hsa};

/// The instruction by which AMDGPU multiplies and adds `float`s, and narrows the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MixedMultiplyAdd {
    /// `v_fma_mixlo_f16` and its kin.
    Fused,
    /// `v_mad_mixlo_f16`, which flushes subnormal numbers of both formats. The back end uses it
    /// wherever `float` is flushed.
    Flushing,
}

const WITH_MAD_MIX: &[&str] = &["gfx900", "gfx902", "gfx909", "gfx90c"];
pub(super) const FIRST_SM_WITH_HALF: u32 = 53;
pub(super) const FIRST_SM_WITH_BFLOAT: u32 = 80;
pub(super) const FIRST_SM_WITH_ALL_OF_BFLOAT: u32 = 90;
const FIRST_SM_WITH_PACKED_INTEGERS: u32 = 90;

impl Target {
    /// Whether `double` is fast on every processor that can load this one's binaries. It is not so
    /// for sm_80 and sm_100, whose binaries also run on sm_86 and sm_103.
    pub fn has_fast_double(&self) -> bool {
        self.sm() == 90
    }

    /// Whether an integer becomes a `bfloat` without being rounded to `float` first.
    pub fn converts_integers_to_bfloat(&self) -> bool {
        self.sm() >= FIRST_SM_WITH_ALL_OF_BFLOAT
    }

    /// Whether the back end converts between `float` and `bfloat`, and rounds to nearest.
    pub fn converts_bfloat(&self) -> bool {
        let is_flushed = self.flushes_f32() && self.gpu.has(Fault::FlushedWidening);
        if is_flushed && self.may_be_since(FIRST_SM_WITH_BFLOAT) {
            return self.sm() >= FIRST_SM_WITH_ALL_OF_BFLOAT;
        }
        !self.gpu.has(Fault::BFloatConversion) || self.sm() >= FIRST_SM_WITH_BFLOAT
    }

    /// The same, between `double` and `bfloat`.
    pub fn converts_bfloat_and_double(&self) -> bool {
        !self.gpu.has(Fault::BFloatConversion) || self.sm() >= FIRST_SM_WITH_ALL_OF_BFLOAT
    }

    /// Whether a `double` becomes the nearest number of the 16-bit format `to`.
    pub fn narrows_double(&self, to: Format, is_vector: bool) -> bool {
        let packs = self.amd_processor().is_none() || self.cpu == "gfx950";
        let goes_through_float = packs && self.gpu.has(Fault::PackedNarrowing);
        match to {
            Format::BFloat => self.converts_bfloat_and_double() && !goes_through_float,
            _ => !(goes_through_float && is_vector),
        }
    }

    /// What the back end may fold a conversion from `float` to the 16-bit format `to` into.
    pub fn mixed_multiply_add(&self, to: Format) -> Option<MixedMultiplyAdd> {
        if self.gpu != Gpu::Amdgpu {
            return None;
        }
        let version = self.amd_processor().map(|processor| (processor.major, processor.minor));
        let has_mad_mix = WITH_MAD_MIX.contains(&self.cpu.as_str());
        if to == Format::BFloat {
            let has_it = version.is_none_or(|version| version >= (12, 5));
            (has_it && self.gpu.has(Fault::NarrowedBFloatProduct))
                .then_some(MixedMultiplyAdd::Fused)
        } else if self.flushes_f32() && (has_mad_mix || version.is_none()) {
            Some(MixedMultiplyAdd::Flushing)
        } else {
            let has_it = !has_mad_mix && version.is_none_or(|(major, _)| major >= 9);
            has_it.then_some(MixedMultiplyAdd::Fused)
        }
    }

    /// Whether the back end may use `add.s16x2`.
    pub fn may_add_short_pairs(&self) -> bool {
        self.may_be_since(FIRST_SM_WITH_PACKED_INTEGERS)
    }

    fn may_be_since(&self, sm: u32) -> bool {
        self.gpu == Gpu::Nvptx && !(1..sm).contains(&self.sm())
    }

    /// Whether PTX has `add`, `sub`, `mul` or `fma` on the 16-bit `format`.
    pub fn has_sixteen_bit_instruction(&self, stem: &str, format: Format) -> bool {
        self.sm()
            >= match (format, stem) {
                (Format::BFloat, "fma") => FIRST_SM_WITH_BFLOAT,
                (Format::BFloat, _) => FIRST_SM_WITH_ALL_OF_BFLOAT,
                _ => FIRST_SM_WITH_HALF,
            }
    }

    /// Whether comparisons of `format` get a `.ftz` that was meant for `float` alone.
    pub fn flushes_comparisons_wrongly(&self, format: Format) -> bool {
        self.flushes_f32()
            && match format {
                Format::Half => self.may_be_since(FIRST_SM_WITH_HALF) && !self.may_flush_all(),
                Format::BFloat => self.may_be_since(FIRST_SM_WITH_ALL_OF_BFLOAT),
                Format::Single | Format::Double => false,
            }
    }

    /// The same, of arithmetic.
    pub fn flushes_arithmetic_wrongly(&self, format: Format) -> bool {
        if format != Format::BFloat {
            return self.flushes_comparisons_wrongly(format);
        }
        self.flushes_f32()
            && self.may_be_since(FIRST_SM_WITH_BFLOAT)
            && self.gpu.has(Fault::FlushedBFloat)
    }

    /// Whether AMDGPU reaches the stack with `scratch` instructions, and not as a buffer. `None`
    /// if the processor is not known.
    pub fn has_flat_stack(&self) -> Option<bool> {
        let processor = self.amd_processor()?;
        let is_always_flat = matches!((processor.major, processor.minor), (9, 4..) | (11.., _));
        Some(is_always_flat || (processor.major >= 9 && self.has_feature("enable-flat-scratch")))
    }

    /// Whether the processor has `intrinsic` only as an instruction without a result.
    pub fn discards_result_of(&self, intrinsic: &str) -> bool {
        self.cpu == "gfx908" && intrinsic.ends_with(".atomic.fadd")
    }

    /// Whether the back end can use generic pointers. On AMDGPU that takes GFX7 or, with no
    /// processor named, the triple of HSA.
    pub fn has_generic_pointers(&self, module: Module) -> bool {
        let by_default = || match self.amd_processor() {
            Some(processor) => processor.major >= 7,
            None => self.cpu == "generic-hsa" || (self.cpu.is_empty() && is_for_hsa(module)),
        };
        self.gpu == Gpu::Nvptx || by_default() || self.may_add_instructions()
    }

    /// Whether its features may turn on instructions that its processor does not have.
    pub fn may_add_instructions(&self) -> bool {
        self.features().any(|feature| match self.gpu {
            Gpu::Nvptx => feature.starts_with("+sm_"),
            Gpu::Amdgpu => feature.starts_with('+') && !feature.starts_with("+wavefrontsize"),
        })
    }

    /// Whether `fneg` becomes an instruction that may change more than the sign.
    pub fn negates_by_arithmetic(&self, format: Format, is_vector: bool) -> bool {
        let adds_pairs = self.amd_processor().is_none_or(|processor| {
            let version = (processor.major, processor.minor);
            self.cpu == "gfx90a" || matches!(version, (9, 4..) | (12, 5..))
        });
        self.gpu == Gpu::Nvptx || (format == Format::Single && is_vector && adds_pairs)
    }

    /// The same, of `llvm.fabs`.
    pub fn clears_sign_by_arithmetic(&self) -> bool {
        self.gpu == Gpu::Nvptx
    }

    /// The same, of `llvm.copysign`.
    pub fn copies_sign_by_arithmetic(&self, format: Format) -> bool {
        (self.gpu == Gpu::Nvptx && format.bits() == 16) || self.gpu.has(Fault::ArithmeticCopySign)
    }
}
