//! Accesses, stack slots and casts of pointers that a back end has no instruction for.

use gpupasses_bridge::ir::{Access, Instruction, Opcode, Value};

use crate::framework::context::Cx;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::{CONSTANT, GENERIC, SHARED, STACK};

/// The first architecture with atomics of 128 bits.
const FIRST_SM_WITH_128: u32 = 90;

pub fn problem<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    match instruction.opcode()? {
        Opcode::Alloca => dynamic_alloca(cx, instruction),
        Opcode::AddrSpaceCast => direct_cast(cx, instruction),
        Opcode::Call => write_to_constant(instruction, destination(instruction)?),
        _ => {
            let access = instruction.access()?;
            write_to_constant(instruction, access.pointer)
                .or_else(|| unsupported_atomic(cx, instruction, access))
        }
    }
}

fn dynamic_alloca<'c>(cx: &Cx<'c>, slot: Instruction<'c>) -> Option<String> {
    if !cx.gpu.has(Fault::DynamicAlloca) {
        return None;
    }
    let is_in_entry = slot.function().blocks().next() == Some(slot.block());
    let (what, remedy) = if !slot.operand(0).is_constant() {
        ("of run-time size", "give it a fixed size")
    } else if cx.gpu == Gpu::Amdgpu && !is_in_entry {
        ("outside the entry block", "move it there")
    } else {
        return None;
    };
    Some(format!("this LLVM's {} has no alloca {what}; {remedy}, or use a newer LLVM", cx.gpu))
}

fn direct_cast<'c>(cx: &Cx<'c>, cast: Instruction<'c>) -> Option<String> {
    let spaces = [cast.operand(0).ty().address_space()?, cast.ty().address_space()?];
    // On AMDGPU, global and constant memory share their addresses.
    let are_disjoint = cx.gpu == Gpu::Nvptx || spaces.contains(&SHARED) || spaces.contains(&STACK);
    let is_invalid = are_disjoint && !spaces.contains(&GENERIC);
    (is_invalid && cx.gpu.has(Fault::DirectSpaceCast)).then(|| {
        let [from, to] = spaces;
        format!("no address in space {from} is also in space {to}; use a generic pointer")
    })
}

/// Where an intrinsic writes.
fn destination(call: Instruction) -> Option<Value> {
    match call.intrinsic()? {
        "llvm.masked.store" | "llvm.masked.scatter" | "llvm.masked.compressstore" => {
            Some(call.operand(1))
        }
        name => name.starts_with("llvm.mem").then(|| call.operand(0)),
    }
}

fn write_to_constant(instruction: Instruction, pointer: Value) -> Option<String> {
    let is_constant = pointer.ty().address_space() == Some(CONSTANT);
    (is_constant && !instruction.is(Opcode::Load)).then(|| {
        format!(
            "{} writes to constant memory, address space {CONSTANT}; put the data in global memory",
            instruction.operation_name()
        )
    })
}

fn unsupported_atomic<'c>(
    cx: &Cx<'c>,
    atomic: Instruction<'c>,
    access: Access<'c>,
) -> Option<String> {
    atomic.ordering()?;
    let (ty, bits) = (access.ty, cx.module.bits_of(access.ty));
    let is_old_gpu = (1..FIRST_SM_WITH_128).contains(&cx.target(atomic.function()).sm());
    let widest = if cx.gpu.has(Fault::Atomic128) || is_old_gpu { 64 } else { 128 };
    if bits > widest {
        return Some(format!(
            "an atomic on {ty} is wider than this target's {widest} bits; use a narrower type, or a lock"
        ));
    }
    (8 * u64::from(access.alignment) < bits).then(|| {
        let (given, needed) = (access.alignment, bits / 8);
        format!("an atomic on {ty} is aligned to only {given} bytes; align it to {needed}")
    })
}
