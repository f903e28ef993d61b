//! `nvptx-fix-large-copies`: where a store is the one use of a load of 128 bytes or more, NVPTX
//! puts a forward loop of byte copies in the store's place. That is wrong if the ranges overlap, or
//! if the source changes between the two. The first case becomes a `memmove`, and the second goes
//! through a buffer. The back end first deletes dead uses and no-op instructions, which can leave
//! the store as the only use, so this pass deletes them too. A load with other uses that the back
//! end might remove is frozen, so that no store uses it directly.
//!
//! ```llvm
//! %v = load [40 x i32], ptr %from
//! store [40 x i32] %v, ptr %to
//! ; becomes
//! call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 160, i1 false)
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::analysis::graph::closure;
use crate::analysis::large_copies::{
    Hazard, SCAN_LIMIT, hazard, is_large_load, large_load_of, stored_bytes,
};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::transfer::{Place, call_copy};
use crate::target::Gpu;
use crate::target::spaces::in_one_space;

register! {
    name: c"nvptx-fix-large-copies",
    summary: "Make a large load and its store read everything before they write anything",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let instructions = cx.functions().into_iter().flat_map(|function| function.instructions());
    let large: Vec<_> = instructions.filter(|&load| is_large_load(cx.module, load)).collect();
    if large.is_empty() {
        return false;
    }
    let mut prepared = false;
    for &load in &large {
        prepared |= simplify_uses(cx, load);
    }
    for load in large.into_iter().filter(|&load| may_become_a_copy(cx, load)) {
        freeze(cx, load);
        prepared = true;
    }

    let mut loads = Vec::new();
    let changed = cx.rewrite(
        |store| {
            let load = large_load_of(cx.module, store)?;
            Some((load, hazard(load, store)?))
        },
        |store, (load, hazard)| {
            loads.push(load);
            let (from, to) = (Place::accessed_by(load), Place::accessed_by(store));
            match hazard {
                Hazard::Overlap => {
                    let is_volatile = load.is_volatile() || store.is_volatile();
                    let pointers = in_one_space(cx.builder, to.pointer, from.pointer);
                    let (to, from) = (
                        Place { pointer: pointers.0, ..to },
                        Place { pointer: pointers.1, ..from },
                    );
                    copy(cx, "llvm.memmove", load, to, from, is_volatile)
                }
                Hazard::SourceChanges => {
                    let buffer = Place { pointer: cx.builder.stack_slot(load.ty()), alignment: 1 };
                    let fill = || copy(cx, "llvm.memcpy", load, buffer, from, load.is_volatile());
                    cx.builder.before(load, fill);
                    copy(cx, "llvm.memcpy", load, to, buffer, store.is_volatile())
                }
            }
        },
    );
    loads.into_iter().for_each(|load| cx.erase(load));
    prepared || changed
}

/// Deletes the dead uses of `load`, and those that simplify to `load` itself, if a store is among
/// its first transitive users.
fn simplify_uses<'c>(cx: &Cx<'c>, load: Instruction<'c>) -> bool {
    let mut visited = 0;
    let mut near = closure([load], |last| {
        visited += 1;
        let users = if visited <= SCAN_LIMIT { last.users() } else { Vec::new() };
        let users = users.into_iter().filter_map(Value::as_instruction);
        users.filter(|user| !user.is(Opcode::Load) && user.as_call().is_none())
    });
    near.remove(0);
    if !near.iter().any(|user| user.is(Opcode::Store)) {
        return false;
    }
    let mut changed = false;
    loop {
        let before = near.len();
        near.retain(|&user| {
            if user.simplified() == Some(load.value()) {
                user.replace_uses_with(load.value());
            }
            let is_dead = user.is_dead();
            if is_dead {
                cx.erase(user);
            }
            !is_dead
        });
        if near.len() == before {
            return changed;
        }
        changed = true;
    }
}

/// Whether the back end's own passes could leave `load` with a sole store that it has not yet.
fn may_become_a_copy<'c>(cx: &Cx<'c>, load: Instruction<'c>) -> bool {
    use Opcode::{BitCast, Phi, Select, Store};
    let users: Vec<_> = load.users().into_iter().filter_map(Value::as_instruction).collect();
    match users[..] {
        // SROA promotes a vector's slot whole, and splits an aggregate's.
        [store] if large_load_of(cx.module, store) == Some(load) => {
            let is_slot = store.operand(1).pointed_object().is_some_and(|to| to.is(Opcode::Alloca));
            let is_whole = load.ty().lanes().is_some() || load.ty().int_bits().is_some();
            is_slot && is_whole && hazard(load, store).is_none()
        }
        _ => users.iter().any(|user| matches!(user.opcode(), Some(Store | Phi | Select | BitCast))),
    }
}

fn freeze<'c>(cx: &Cx<'c>, load: Instruction<'c>) {
    // LLVM would fold the freeze of a value that is known to be defined.
    load.remove_metadata("noundef");
    let next = load.next().expect("a terminator follows");
    let frozen = cx.builder.before(next, || cx.builder.freeze(load.value()));
    load.replace_uses_with(frozen);
    frozen.as_instruction().expect("a freeze").set_operand(0, load.value());
}

/// Copies as many bytes as `load` reads.
fn copy<'c>(
    cx: &Cx<'c>,
    name: &str,
    load: Instruction<'c>,
    to: Place<'c>,
    from: Place<'c>,
    is_volatile: bool,
) -> Value<'c> {
    call_copy(cx.builder, name, to, from, stored_bytes(cx.module, load), is_volatile)
}
