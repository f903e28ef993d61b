//! The address spaces, which both back ends number alike, and copies between them.

use gpupasses_bridge::ir::{Builder, Opcode, Value};

pub const GENERIC: u32 = 0;
pub const GLOBAL: u32 = 1;
pub const SHARED: u32 = 3;
pub const CONSTANT: u32 = 4;
pub const STACK: u32 = 5;

/// From this many bytes on, NVPTX copies in a loop.
pub const LOOP_THRESHOLD: u64 = 128;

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
