//! `nvptx-narrow-offsets`: NVPTX scales an index by a widening multiplication, which takes several
//! cycles from the floating-point unit. A masked index, as into a table or a ring buffer, can be
//! scaled in 32 bits before the mask. Unrolled iterations then share the shift.
//!
//! ```llvm
//! %index = and i64 %i, 4095
//! %element = getelementptr float, ptr %table, i64 %index       ; in a loop
//! ; becomes, between casts
//! %scaled = shl i32 %i, 2
//! %offset = and i32 %scaled, 16380
//! %element = getelementptr i8, ptr %table, i64 %offset
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use super::nvptx_cost::growable_functions_with_branches;
use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::spaces::{GENERIC, GLOBAL};

register! {
    name: c"nvptx-narrow-offsets",
    summary: "Scale a masked index in 32 bits, and not by a widening multiplication",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

/// An offset of `(source & mask) << shift` bytes.
struct MaskedOffset<'c> {
    source: Value<'c>,
    mask: u32,
    shift: u32,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in growable_functions_with_branches(cx) {
        let mut addresses: Vec<_> = (function.instructions())
            .filter(|&address| masked_offset(cx, address).is_some())
            .collect();
        if addresses.is_empty() {
            continue;
        }
        let loops = cx.host.loops(function);
        addresses.retain(|address| loops.containing(address.block()).is_some());
        for &address in &addresses {
            cx.replace(address, cx.builder.before(address, || narrow(cx, address)));
        }
        if !addresses.is_empty() {
            cx.remark(function, || format!("scaled {} indices in 32 bits", addresses.len()));
            changed = true;
        }
    }
    changed
}

fn masked_offset<'c>(cx: &Cx<'c>, address: Instruction<'c>) -> Option<MaskedOffset<'c>> {
    let element = address.indexed_type().filter(|ty| ty.has_fixed_size())?;
    let is_global = address.ty().is_pointer()
        && matches!(address.ty().address_space(), Some(GENERIC | GLOBAL))
        && address.operand(0).pointed_object().is_none_or(is_in_global_memory);
    let stride = cx.module.size_of(element);
    if !is_global || address.operands().count() != 2 || stride < 2 || !stride.is_power_of_two() {
        return None;
    }
    let mut index = address.operand(1).as_instruction()?;
    if index.is(Opcode::ZExt) {
        index = index.operand(0).as_instruction()?;
    }
    let mask = index.is(Opcode::And).then(|| index.operand(1).as_int())??;
    let (mask, shift) = (u32::try_from(mask).ok()?, stride.ilog2());
    (mask.leading_zeros() >= shift).then(|| MaskedOffset { source: index.operand(0), mask, shift })
}

/// The other memories have addresses of 32 bits anyway.
fn is_in_global_memory(object: Value) -> bool {
    !object.is(Opcode::Alloca) && matches!(object.ty().address_space(), Some(GENERIC | GLOBAL))
}

fn narrow<'c>(cx: &Cx<'c>, address: Instruction<'c>) -> Value<'c> {
    let MaskedOffset { source, mask, shift } = masked_offset(cx, address).expect("chosen so");
    let offset = (Int::new(cx.builder, source).resize_unsigned(32) << shift) & (mask << shift);
    let byte = cx.module.context().int(8);
    cx.builder.element_address(byte, address.operand(0), offset.resize_unsigned(64).value)
}
