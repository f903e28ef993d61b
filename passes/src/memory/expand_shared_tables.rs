//! `gpu-expand-shared-tables`: shared memory has no address until a kernel runs, so no initializer
//! can point into it. The optimizer still turns a `switch` over shared buffers into a lookup table,
//! and front ends make a constant of a local array of such pointers. A lookup in a private table
//! becomes a choice among its entries. Any other read goes to a copy on the stack.
//!
//! ```llvm
//! @table = private constant [2 x ptr addrspace(3)] [ptr addrspace(3) @a, ptr addrspace(3) @b]
//! %entry = getelementptr ptr addrspace(3), ptr @table, i64 %i
//! %buffer = load ptr addrspace(3), ptr %entry
//! ; become
//! %0 = icmp eq i64 %i, 1
//! %buffer = select i1 %0, ptr addrspace(3) @b, ptr addrspace(3) @a
//! ```

use std::collections::HashMap;

use gpupasses_bridge::ir::{Function, Global, Instruction, Opcode, TypeKind, Value, Variable};

use crate::analysis::graph::closure;
use crate::analysis::liveness::mentioned_by;
use crate::emit::Int;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::rebase::{Rebase, erase_pointers, only_reads};
use crate::target::spaces::SHARED;

register! {
    name: c"gpu-expand-shared-tables",
    summary: "Compute in each function the private tables that hold addresses in shared memory",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let is_shared = |global: &Global| global.ty().address_space() == Some(SHARED);
    let mut tables = cx.module.variables();
    if !tables.iter().any(|variable| is_shared(variable)) {
        return false;
    }
    tables.retain(|table| {
        table.is_local()
            && !table.is_externally_initialized()
            && !is_shared(table)
            && mentioned_by(**table).iter().any(is_shared)
    });
    tables.into_iter().fold(false, |changed, table| expand(cx, table) | changed)
}

/// Leaves a table that is written, or whose address escapes, for `gpu-verify` to refuse.
fn expand<'c>(cx: &Cx<'c>, table: Variable<'c>) -> bool {
    let is_derived = |user: &Value| {
        user.ty().is_pointer() && (user.is(Opcode::GetElementPtr) || user.is(Opcode::AddrSpaceCast))
    };
    let pointers = closure([table.value()], |last| last.users().into_iter().filter(is_derived));
    let mut reads = Vec::new();
    for &pointer in &pointers {
        for user in pointer.users().into_iter().filter(|user| !is_derived(user)) {
            if !only_reads(user, pointer) {
                return false;
            }
            reads.extend(user.as_instruction());
        }
    }
    let mut copies = HashMap::new();
    for read in reads {
        let new = match looked_up_index(cx, table, read) {
            Some(index) => cx.builder.before(read, || choose_entry(cx, table, index)),
            None => {
                let function = read.function();
                let (fill, rebase) =
                    copies.entry(function).or_insert_with(|| copy_to_stack(cx, table, function));
                cx.builder.before(*fill, || rebase.read(read))
            }
        };
        cx.replace(read, new);
    }
    erase_pointers(&pointers);
    Global::erase_all(&[*table]);
    true
}

/// The index of the element that `read` loads, if `table` is an array and it loads a whole one.
fn looked_up_index<'c>(
    cx: &Cx<'c>,
    table: Variable<'c>,
    read: Instruction<'c>,
) -> Option<Value<'c>> {
    let array = table.value_type();
    let entry = array.field_type(0).filter(|_| array.kind() != TypeKind::Struct)?;
    let address = read.operand(0).as_instruction()?;
    let indexed = address.indexed_type().filter(|_| address.operand(0) == table.value())?;
    let index = match address.operands().skip(1).collect::<Vec<_>>()[..] {
        [index] if cx.module.size_of(indexed) == cx.module.size_of(entry) => index,
        [zero, index] if zero.is_zero() && indexed == array => index,
        _ => return None,
    };
    (read.is(Opcode::Load) && read.ty() == entry).then_some(index)
}

fn choose_entry<'c>(cx: &Cx<'c>, table: Variable<'c>, index: Value<'c>) -> Value<'c> {
    let (contents, index) =
        (table.initializer().expect("a definition"), Int::new(cx.builder, index));
    // A narrow index cannot hold every position.
    let index = index.resize_signed(index.width().max(32));
    let entries = contents.operands().zip(0u32..);
    let choose =
        |(earlier, _), (entry, position)| (index.eq(position).select(entry, earlier), position);
    entries.reduce(choose).expect("an entry is in shared memory").0
}

/// Returns the store that fills the copy, and what redirects reads to it.
fn copy_to_stack<'c>(
    cx: &Cx<'c>,
    table: Variable<'c>,
    function: Function<'c>,
) -> (Instruction<'c>, Rebase<'c>) {
    let first =
        function.instructions().find(|each| !each.is(Opcode::Alloca)).expect("a terminator");
    cx.builder.before(first, || {
        let slot = cx.builder.stack_slot(table.value_type());
        let alignment = table.alignment().max(cx.module.alignment_of(table.value_type()));
        slot.as_instruction().expect("an alloca").set_alignment(alignment);
        let fill = cx.builder.store(table.initializer().expect("a definition"), slot);
        (fill, Rebase::new(cx.builder, &[(table.value(), slot)]))
    })
}
