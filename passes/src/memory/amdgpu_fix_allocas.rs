//! `amdgpu-fix-allocas`: AMDGPU's stack is address space 5, and front ends written for CPUs
//! allocate in 0. The back end cannot select such an alloca, and newer versions of the verifier
//! reject it, so this pass accepts a module that has not been verified.
//!
//! ```llvm
//! %slot = alloca i32
//! ; becomes
//! %0 = alloca i32, addrspace(5)
//! %slot = addrspacecast ptr addrspace(5) %0 to ptr
//! ```
//!
//! The back end gives an alloca outside the entry block a wrong address. One of fixed size that
//! runs at most once moves to the entry block.

use gpupasses_bridge::ir::{Block, Call, Function, Opcode, Value};

use crate::analysis::graph::closure;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::intrinsics::{LIFETIME, STACK_RESTORE, STACK_SAVE};
use crate::target::spaces::{GENERIC, STACK};

register! {
    name: c"amdgpu-fix-allocas",
    summary: "Move allocas from address space 0 to the private address space, 5",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Amdgpu {
        return false;
    }
    let builder = cx.builder;
    let stack_pointer = cx.module.context().pointer(STACK);
    let moved = cx.rewrite(
        |old| {
            let is_stack_address = old.is(Opcode::Alloca) || old.intrinsic() == Some(STACK_SAVE);
            (is_stack_address && is_generic(old.value())).then_some(())
        },
        |old, ()| {
            let address = match old.is(Opcode::Alloca) {
                true => builder.alloca_like(old, STACK),
                false => builder.intrinsic(STACK_SAVE, &[stack_pointer], &[]),
            };
            builder.cast(Opcode::AddrSpaceCast, address, old.ty())
        },
    );
    let redirected = cx.rewrite_intrinsics(
        |name| name == STACK_RESTORE || name.starts_with(LIFETIME),
        takes_stack_address,
        |_, (name, mut arguments)| {
            let generic = arguments.pop().expect("the address");
            arguments
                .push(strip_cast_from_stack(generic).unwrap_or_else(|| {
                    builder.cast(Opcode::AddrSpaceCast, generic, stack_pointer)
                }));
            builder.intrinsic(name, &[stack_pointer], &arguments)
        },
    );
    let mut hoisted = false;
    for function in cx.functions() {
        hoisted |= hoist_to_entry(cx, function);
    }
    moved || redirected || hoisted
}

fn hoist_to_entry<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    let mut blocks = function.blocks();
    let Some(entry) = blocks.next() else { return false };
    let mut changed = false;
    for block in blocks {
        let slots: Vec<_> = block
            .instructions()
            .filter(|each| each.is(Opcode::Alloca) && each.operand(0).is_constant())
            .collect();
        if slots.is_empty() || is_in_cycle(block) {
            continue;
        }
        for slot in slots {
            let start = entry.instructions().next().expect("a terminator");
            cx.replace(slot, cx.builder.before(start, || cx.builder.copy(slot).value()));
        }
        changed = true;
    }
    changed
}

fn is_in_cycle(block: Block) -> bool {
    closure(block.successors(), Block::successors).contains(&block)
}

fn is_generic(pointer: Value) -> bool {
    pointer.ty().address_space() == Some(GENERIC)
}

fn strip_cast_from_stack(pointer: Value) -> Option<Value> {
    let source = pointer.is(Opcode::AddrSpaceCast).then(|| pointer.operand(0))?;
    (source.ty().address_space() == Some(STACK)).then_some(source)
}

/// The name and the arguments of an intrinsic whose last argument must be in the stack's address
/// space, but is a generic pointer.
fn takes_stack_address(call: Call<'_>) -> Option<(&'static str, Vec<Value<'_>>)> {
    let name = call.intrinsic()?;
    let arguments = call.arguments();
    let address = *arguments.last()?;
    (is_generic(address) && (name == STACK_RESTORE || strip_cast_from_stack(address).is_some()))
        .then_some((name, arguments))
}
