//! The address spaces, which both back ends number alike, and copies between them.

use gpupasses_bridge::ir::{Builder, Opcode, Value};

use super::faults::Fault;
use crate::target::Gpu;

pub const GENERIC: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const SHARED: u32 = 3;
pub const CONSTANT: u32 = 4;
pub const STACK: u32 = 5;

impl Gpu {
    /// Whether the back end has memory in `space`.
    pub fn has_space(self, space: u32) -> bool {
        match (self, space) {
            (_, GENERIC | GLOBAL | SHARED | CONSTANT | STACK) => true,
            // A cluster's shared memory, and a kernel's parameters.
            (Self::Nvptx, 7) => !self.has(Fault::ClusterSpace),
            (Self::Nvptx, 101) => true,
            // Regions, constants behind 32 bits, buffers, and the registers of stream output.
            (Self::Amdgpu, 2 | 6..=9 | 128) => true,
            _ => false,
        }
    }
}

/// From this many bytes on, NVPTX copies in a loop.
pub const LOOP_THRESHOLD: u64 = 128;

/// The most bytes that one load or store moves on every processor.
pub const WIDEST_ACCESS: u64 = 16;

/// Up to this constant size, the back end expands a copy or a fill without a loop.
pub fn longest_unrolled_copy(gpu: Gpu) -> u64 {
    match gpu {
        Gpu::Nvptx if gpu.has(Fault::ShortCopyLoop) => 64,
        Gpu::Nvptx => LOOP_THRESHOLD - 1,
        Gpu::Amdgpu => 1024,
    }
}

/// Whether `pointer` is an address in one of the five spaces that both vendors have.
pub fn is_plain_memory(pointer: Value) -> bool {
    matches!(pointer.ty().address_space(), Some(GENERIC | GLOBAL | SHARED | CONSTANT | STACK))
}

/// Two pointers as they are if they share an address space, and otherwise both generic.
pub fn in_one_space<'c>(
    builder: Builder<'c>,
    first: Value<'c>,
    second: Value<'c>,
) -> (Value<'c>, Value<'c>) {
    if first.ty() == second.ty() {
        return (first, second);
    }
    let generic =
        |pointer| builder.cast(Opcode::AddrSpaceCast, pointer, builder.context().pointer(GENERIC));
    (generic(first), generic(second))
}
