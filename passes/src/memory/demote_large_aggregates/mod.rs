//! `gpu-demote-large-aggregates`: LLVM gives each scalar of an array or a struct its own instruction
//! and register. Thousands take minutes to compile, and 65,536 crash it. A value with more scalars
//! than a thread has registers stays in memory instead, and is copied. One that is an argument or a
//! result is left alone, with all that is computed from it.
//!
//! ```llvm
//! store [65536 x i32] zeroinitializer, ptr %p
//! ; becomes
//! call void @llvm.memset.p0.i64(ptr align 4 %p, i8 0, i64 262144, i1 false)
//! ```

mod homes;

use std::collections::HashSet;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};

use self::homes::Homes;
use crate::analysis::graph::closure;
use crate::analysis::scalar_counts::ScalarCounts;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"gpu-demote-large-aggregates",
    summary: "Keep arrays and structs of more than 256 scalars in memory, and copy them",
    parameters: &[],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut sizes = ScalarCounts::default();
    let mut changed = false;
    for function in cx.functions() {
        if !large_accesses(function, &mut sizes).is_empty() {
            changed |= demote(cx, function, &mut sizes);
        }
    }
    changed
}

fn large_accesses<'c>(
    function: Function<'c>,
    sizes: &mut ScalarCounts<'c>,
) -> Vec<Instruction<'c>> {
    let mut accesses = function.aggregate_accesses();
    accesses.retain(|each| each.access().is_some_and(|access| sizes.is_large(access.ty)));
    accesses
}

fn demote<'c>(cx: &Cx<'c>, function: Function<'c>, sizes: &mut ScalarCounts<'c>) -> bool {
    let (mut seen, mut demoted) = (HashSet::new(), HashSet::new());
    for access in large_accesses(function, sizes) {
        if !seen.contains(&access.value()) {
            let web = web_of(access, sizes);
            if web.iter().all(|&member| can_demote(member)) {
                demoted.extend(web.iter().copied());
            }
            seen.extend(web);
        }
    }
    if demoted.is_empty() {
        return false;
    }
    // Definitions come before their uses, except in a phi.
    let reachable = closure(function.blocks().next(), |block| block.successors());
    let in_order = reachable.into_iter().flat_map(|block| block.instructions());
    let in_order: Vec<_> = in_order.filter(|each| demoted.contains(&each.value())).collect();
    Homes::new(cx, sizes).demote(&in_order);

    let old: Vec<_> =
        function.instructions().filter(|each| demoted.contains(&each.value())).collect();
    for used in old.iter().filter(|each| each.is_used()) {
        used.replace_uses_with(used.ty().poison());
    }
    old.into_iter().for_each(Instruction::erase);
    true
}

/// `access`, and the instructions and parameters that large values connect it with.
fn web_of<'c>(access: Instruction<'c>, sizes: &mut ScalarCounts<'c>) -> Vec<Value<'c>> {
    closure([access.value()], |member| {
        let mut next = if sizes.is_large(member.ty()) { member.users() } else { Vec::new() };
        next.extend(
            member.operands().filter(|each| !each.is_constant() && sizes.is_large(each.ty())),
        );
        next
    })
}

fn can_demote(member: Value) -> bool {
    use Opcode::{ExtractValue, Freeze, InsertValue, Load, Phi, Select, Store};
    matches!(
        member.opcode(),
        Some(Load | Store | ExtractValue | InsertValue | Phi | Select | Freeze)
    )
}
