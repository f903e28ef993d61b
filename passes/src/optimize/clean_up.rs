//! `gpu-clean-up`: lowering runs after LLVM's optimizer, so nothing else would optimize or inline
//! the functions that it supplies. This pass does, and deletes those left unused. The user's
//! own code is not optimized, and an `optnone` function keeps its calls.
//!
//! Loops now have their real size, so it also allows the unrolling that `gpu-price-loops` postponed.
//! The pass is required, because it removes the markers that other passes leave in the IR.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Call, Function, Global, Linkage, Opcode};

use super::unroll_metadata;
use crate::analysis::graph::distinct;
use crate::analysis::liveness::mentioned_by;
use crate::emit::supplied::{self, is_supplied};
use crate::framework::context::Cx;
use crate::framework::options::WHOLE_PROGRAM;
use crate::framework::registry::register;

register! {
    name: c"gpu-clean-up",
    summary: "Optimize and inline the functions that other passes added, and delete the unused ones",
    parameters: &[WHOLE_PROGRAM],
    scope: Module,
    required: true,
    run,
}

const PIPELINE: &str = "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg";

/// A callee of at most this many instructions costs no more than the call.
const TRIVIAL_SIZE: usize = 16;
/// How many instructions inlining larger callees may add to one function.
const BUDGET: usize = 20_000;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions() {
        changed |= unroll_metadata::allow_all(function);
    }
    let (added, own): (Vec<_>, Vec<_>) =
        cx.module.definitions().into_iter().partition(|&f| is_supplied(f));
    if added.is_empty() {
        return changed;
    }
    if cx.options.whole_program {
        // No link can replace a weak definition, so it may be inlined too.
        added.iter().for_each(|function| function.set_linkage(Linkage::Internal));
    }
    let mut mentioned: Vec<_> =
        added.iter().flat_map(|function| mentioned_by(**function)).collect();
    for function in callees_first(&added) {
        inline_supplied_calls(cx, function);
        cx.host.optimize(&[function], PIPELINE);
        mentioned.extend(mentioned_by(*function));
    }
    for function in own.into_iter().filter(|function| !function.has_flag("optnone")) {
        inline_supplied_calls(cx, function);
    }
    added.iter().for_each(|&function| supplied::unmark(function));
    erase_unused(distinct(added.iter().map(|function| **function).chain(mentioned)));
    true
}

fn supplied_callee(call: Call) -> Option<Function> {
    call.callee().filter(|&callee| is_supplied(callee) && !callee.is_interposable())
}

fn callees_first<'c>(functions: &[Function<'c>]) -> Vec<Function<'c>> {
    fn visit<'c>(
        function: Function<'c>,
        seen: &mut HashSet<Function<'c>>,
        order: &mut Vec<Function<'c>>,
    ) {
        if seen.insert(function) {
            function
                .calls()
                .filter_map(supplied_callee)
                .for_each(|callee| visit(callee, seen, order));
            order.push(function);
        }
    }
    let (mut seen, mut order) = (HashSet::new(), Vec::new());
    functions.iter().for_each(|&function| visit(function, &mut seen, &mut order));
    order
}

fn inline_supplied_calls<'c>(cx: &Cx<'c>, caller: Function<'c>) {
    let mut budget = if caller.is_optimized_for_size() { 0 } else { BUDGET };
    let mut is_worth_it = |call: &Call<'c>| {
        let Some(callee) = supplied_callee(*call) else { return false };
        if callee == caller
            || callee.has_flag("noinline")
            || callee.has_flag("strictfp") != caller.has_flag("strictfp")
        {
            return false;
        }
        let size = callee.instructions().count();
        if size <= TRIVIAL_SIZE || callee.has_one_use() {
            return true;
        }
        budget.checked_sub(size).inspect(|&rest| budget = rest).is_some()
    };
    let calls: Vec<_> = caller.calls().filter(|call| is_worth_it(call)).collect();
    if calls.is_empty() {
        return;
    }
    cx.remark(caller, || format!("inlined {} supplied calls into {}", calls.len(), caller.value()));

    // Results that came back through memory can stay in registers now.
    let arguments = calls.iter().flat_map(|call| call.arguments());
    let slots = distinct(arguments.filter(|argument| argument.is(Opcode::Alloca)));
    caller.hoist_convergence_tokens();
    // Backwards, so that splitting a block moves each instruction only once.
    for call in calls.into_iter().rev() {
        call.inline();
    }
    if !slots.is_empty() {
        caller.promote_slots(&slots);
    }
}

/// Erases those of the `candidates` that neither the link nor the rest of the module needs.
fn erase_unused(mut candidates: Vec<Global>) {
    candidates.retain(|global| global.is_discardable() || global.is_declaration());
    loop {
        let before = candidates.len();
        candidates.retain(|global| !global.erase_if_unused());
        if candidates.len() == before {
            break;
        }
    }
}
