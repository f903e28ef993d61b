//! `gpu-lower-stack-atomics`: an NVIDIA GPU faults on an atomic access to the stack, and AMDGPU
//! mishandles a 64-bit one ([`Fault::WideStackAtomic`]). No other thread can access the stack, so a
//! load and a store are equivalent. If the pointer only may be a stack address, a run-time test
//! chooses between the two. An atomic whose pointer is not derived from a known stack address stays
//! as it is.
//!
//! ```llvm
//! %old = atomicrmw add ptr %slot, i32 1 seq_cst
//! ; becomes
//! %old = load i32, ptr %slot
//! %new = add i32 %old, 1
//! store i32 %new, ptr %slot
//! ```

use std::cell::LazyCell;
use std::collections::HashMap;

use gpupasses_bridge::ir::{Access, Instruction, Opcode};

use super::stack_access::{is_guarded, is_on_stack, without_atomicity};
use crate::analysis::stack_pointers::possible_stack_pointers;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::spaces::{GENERIC, STACK};

register! {
    name: c"gpu-lower-stack-atomics",
    summary: "Turn atomics that may reach the stack into loads and stores",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

enum OnStack {
    Always,
    Sometimes,
}

fn run(cx: &Cx) -> bool {
    let builder = cx.builder;
    let stack_pointers = LazyCell::new(|| possible_stack_pointers(cx.module));
    // All are chosen before any is rewritten, which would leave the analysis with stale values.
    let atomics = cx.functions().into_iter().flat_map(|function| function.instructions());
    let mut plans: HashMap<_, _> = atomics
        .filter_map(|atomic| {
            let Access { pointer, .. } = access_at_risk(cx, atomic)?;
            let space = pointer.ty().address_space()?;
            if space == STACK
                || pointer.pointed_object().is_some_and(|slot| slot.is(Opcode::Alloca))
            {
                return Some((atomic, OnStack::Always));
            }
            (space == GENERIC
                && !is_guarded(cx.gpu, atomic, pointer)
                && stack_pointers.contains(&pointer))
            .then_some((atomic, OnStack::Sometimes))
        })
        .collect();

    cx.rewrite(
        |instruction| plans.remove(&instruction),
        |atomic, on_stack| {
            let access = atomic.access().expect("an access");
            let plain = || without_atomicity(builder, atomic, access);
            let original = || builder.copy(atomic).value();
            let is_on_stack = || is_on_stack(cx, access.pointer);
            match on_stack {
                OnStack::Always => plain(),
                OnStack::Sometimes if atomic.is(Opcode::Store) => {
                    is_on_stack().if_else(|| _ = plain(), || _ = original());
                    atomic.value()
                }
                OnStack::Sometimes => is_on_stack().if_else(plain, original),
            }
        },
    )
}

/// The access of an atomic that would go wrong on the stack.
fn access_at_risk<'c>(cx: &Cx<'c>, atomic: Instruction<'c>) -> Option<Access<'c>> {
    let access = atomic.ordering().and_then(|_| atomic.access())?;
    let is_at_risk = cx.gpu == Gpu::Nvptx
        || (cx.gpu.has(Fault::WideStackAtomic)
            && access.pointer.ty().address_space() == Some(GENERIC)
            && (atomic.is(Opcode::AtomicRmw) || atomic.is(Opcode::CmpXchg))
            && cx.module.bits_of(access.ty) == 64);
    is_at_risk.then_some(access)
}
