//! `nvptx-move-constant-tables`: a program has 64 KiB of constant memory, and clang puts every
//! `static const` table there. While a module needs more, its largest private table moves to global
//! memory. One stays if other code can name it, or if its address leaves as a pointer into constant
//! memory.
//!
//! ```llvm
//! @table = internal addrspace(4) constant [20000 x i32] [...]
//! %entry = getelementptr i32, ptr addrspace(4) @table, i32 %i
//! ; become
//! @table = internal addrspace(1) constant [20000 x i32] [...]
//! %entry = getelementptr i32, ptr addrspace(1) @table, i32 %i
//! ```

use std::cmp::Reverse;
use std::collections::HashSet;

use gpupasses_bridge::ir::{Function, Global, Opcode, Value, Variable};

use crate::analysis::graph::{closure, distinct};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::rebase::{Rebase, erase_pointers, only_reads, sources};
use crate::target::Gpu;
use crate::target::limits::CONSTANT_BYTES;
use crate::target::spaces::{CONSTANT, GENERIC, GLOBAL};

register! {
    name: c"nvptx-move-constant-tables",
    summary: "Move private tables to global memory while constant memory is too full",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut changed = false;
    // A table that leaves may change the padding between the others.
    while move_largest(cx) {
        changed = true;
    }
    changed
}

/// Moves tables until as many bytes have left as constant memory lacks, and says whether any did.
fn move_largest(cx: &Cx) -> bool {
    let mut tables = cx.module.variables();
    tables.retain(|table| table.ty().address_space() == Some(CONSTANT) && table.is_emitted());
    let size = |table: &Variable| cx.module.size_of(table.value_type());
    let end = tables.iter().fold(0, |start: u64, table| {
        start.next_multiple_of(table.alignment().into()).saturating_add(size(table))
    });
    let mut excess = end.saturating_sub(CONSTANT_BYTES);
    if excess == 0 {
        return false;
    }
    tables.sort_by_key(|table| Reverse(size(table)));
    let casts_to_constant = casts_to_constant(cx);
    let (mut seen, mut groups) = (HashSet::new(), Vec::new());
    for table in tables {
        if excess > 0 && !seen.contains(&table.value()) {
            let pointers = connected_pointers(table);
            seen.extend(pointers.iter().copied());
            if can_move(&pointers, casts_to_constant) {
                excess = excess.saturating_sub(tables_among(&pointers).iter().map(size).sum());
                groups.push(pointers);
            }
        }
    }
    groups.iter().for_each(|pointers| move_to_global_memory(cx, pointers));
    !groups.is_empty()
}

fn tables_among<'c>(pointers: &[Value<'c>]) -> Vec<Variable<'c>> {
    pointers.iter().filter_map(|pointer| pointer.as_variable()).collect()
}

/// Whether the module turns a generic pointer into one to constant memory.
fn casts_to_constant(cx: &Cx) -> bool {
    let mut instructions = cx.functions().into_iter().flat_map(Function::instructions);
    instructions
        .any(|each| each.is(Opcode::AddrSpaceCast) && each.ty().address_space() == Some(CONSTANT))
}

/// The pointers into `table`, and all others that a `phi`, a `select` or an `icmp` ties to them.
fn connected_pointers(table: Variable) -> Vec<Value> {
    closure([table.value()], |pointer| {
        let tied = pointer.users().into_iter().flat_map(|user| match user.opcode() {
            Some(Opcode::ICmp) => user.operands().collect(),
            _ if sources(user).is_empty() => Vec::new(),
            _ => vec![user],
        });
        tied.chain(sources(pointer)).collect::<Vec<_>>()
    })
}

/// The uses of `pointers` that are not among them.
fn final_uses<'c>(pointers: &[Value<'c>]) -> Vec<(Value<'c>, Value<'c>)> {
    let own: HashSet<_> = pointers.iter().collect();
    let uses = pointers
        .iter()
        .flat_map(|&pointer| pointer.users().into_iter().map(move |user| (user, pointer)));
    uses.filter(|(user, _)| !own.contains(user)).collect()
}

fn can_move(pointers: &[Value], casts_to_constant: bool) -> bool {
    let is_known = |&pointer: &Value| match pointer.as_variable() {
        Some(table) => table.is_local() && !table.is_externally_initialized(),
        None => pointer.is_undefined() || !sources(pointer).is_empty(),
    };
    let can_follow = |(user, pointer)| {
        only_reads(user, pointer)
            || (user.is(Opcode::ICmp) && !user.is_constant())
            || (is_cast_to_generic(user) && !casts_to_constant && !is_listed(user))
    };
    pointers.iter().all(is_known) && final_uses(pointers).into_iter().all(can_follow)
}

fn is_cast_to_generic(user: Value) -> bool {
    user.is(Opcode::AddrSpaceCast) && user.ty().address_space() == Some(GENERIC)
}

/// Whether `address` is in `llvm.used` or such a list, because assembly or the host names it.
fn is_listed(address: Value) -> bool {
    let mut owners = address.users().into_iter().flat_map(Value::users);
    owners.any(|owner| owner.as_variable().is_some() && owner.name().starts_with("llvm."))
}

fn move_to_global_memory<'c>(cx: &Cx<'c>, pointers: &[Value<'c>]) {
    let builder = cx.builder;
    let tables = tables_among(pointers);
    let bases: Vec<_> =
        tables.iter().map(|old| (old.value(), old.twin_in(GLOBAL).value())).collect();
    let mut rebase = Rebase::new(builder, &bases);
    for user in distinct(final_uses(pointers).into_iter().map(|(user, _)| user)) {
        let Some(old) = user.as_instruction() else {
            let pointer = rebase.pointer(user.operand(0));
            user.replace_uses_with(builder.cast(Opcode::AddrSpaceCast, pointer, user.ty()));
            continue;
        };
        let new = if let Some(predicate) = old.int_predicate() {
            let [left, right] = [0, 1].map(|side| rebase.pointer(old.operand(side)));
            builder.before(old, || builder.compare_ints(predicate, left, right))
        } else if old.is(Opcode::AddrSpaceCast) {
            let pointer = rebase.pointer(old.operand(0));
            builder.before(old, || builder.cast(Opcode::AddrSpaceCast, pointer, old.ty()))
        } else {
            rebase.read(old)
        };
        cx.replace(old, new);
    }
    erase_pointers(pointers);
    Global::erase_all(&tables.iter().map(|table| **table).collect::<Vec<_>>());
}
