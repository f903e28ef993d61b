//! What PTX offers for atomics, and what NVPTX drops of an atomic's meaning.

use gpupasses_bridge::ir::{Instruction, Module, Opcode, Ordering};

use super::Gpu;
use super::faults::Fault;

/// The first architecture whose `atom` takes a scope. An older one has no atomics of system scope.
pub const FIRST_SM_WITH_SCOPES: u32 = 60;
/// The first architecture whose memory accesses take an ordering.
pub const FIRST_SM_WITH_ORDERINGS: u32 = 70;
/// The first architecture that groups blocks into clusters.
pub const FIRST_SM_WITH_CLUSTERS: u32 = 90;

/// The threads that an atomic synchronizes with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Block,
    Cluster,
    Device,
    System,
}

impl Scope {
    pub fn of(atomic: Instruction) -> Self {
        match atomic.scope().as_str() {
            "singlethread" | "block" => Self::Block,
            "cluster" => Self::Cluster,
            "device" => Self::Device,
            _ => Self::System,
        }
    }

    /// The qualifier of the narrowest scope of this architecture that includes it.
    pub fn qualifier(self, sm: u32) -> &'static str {
        match self {
            Self::Block => ".cta",
            Self::Cluster if sm >= FIRST_SM_WITH_CLUSTERS => ".cluster",
            Self::Cluster | Self::Device => ".gpu",
            Self::System => ".sys",
        }
    }

    /// The intrinsic that orders every access in it, on any architecture.
    pub fn membar(self) -> &'static str {
        match self {
            Self::Block => "llvm.nvvm.membar.cta",
            Self::Cluster | Self::Device => "llvm.nvvm.membar.gl",
            Self::System => "llvm.nvvm.membar.sys",
        }
    }
}

/// Whether the back end emits this read-modify-write with device scope, whatever its own is.
pub fn drops_scope(atomic: Instruction) -> bool {
    atomic.is(Opcode::AtomicRmw) || Gpu::Nvptx.has(Fault::ExchangeScope)
}

/// Whether the back end emits this read-modify-write as relaxed, even where PTX has orderings.
pub fn drops_ordering(atomic: Instruction) -> bool {
    atomic.is(Opcode::AtomicRmw) || Gpu::Nvptx.has(Fault::ExchangeOrdering)
}

/// Whether this read-modify-write may stand for CUDA's `atomicAdd` or one of its kin. Those are
/// relaxed and of device scope, but clang emits them as `seq_cst` with no scope.
pub fn is_cuda_builtin(atomic: Instruction) -> bool {
    atomic.ordering() == Some(Ordering::Sequential)
        && Scope::of(atomic) == Scope::System
        && is_from_cuda(atomic.function().module())
}

/// Of clang's modes, only CUDA sets this flag.
pub fn is_from_cuda(module: Module) -> bool {
    module.flag("nvvm-reflect-ftz").is_some()
}
