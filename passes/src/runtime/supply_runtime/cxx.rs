//! Calls of the C++ runtime that have no meaning on a GPU, where nothing unwinds or exits.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Call, Function, Global};

use crate::analysis::graph::distinct;
use crate::analysis::liveness::{live_globals, with_all_users};
use crate::framework::context::Cx;
use crate::lowering::declared::used_declarations;

/// Besides the standard library's `__throw_*`.
const FAILURES: [&str; 12] = [
    "_Unwind_Resume",
    "_ZSt21__glibcxx_assert_failPKciS0_S0_",
    "_ZSt9terminatev",
    "__cxa_allocate_exception",
    "__cxa_bad_cast",
    "__cxa_bad_typeid",
    "__cxa_begin_catch",
    "__cxa_call_terminate",
    "__cxa_call_unexpected",
    "__cxa_rethrow",
    "__cxa_throw",
    "__cxa_throw_bad_array_new_length",
];

/// What registers a destructor, and the constructor that `<iostream>` puts into each file.
const WITHOUT_EFFECT: [&str; 3] = ["__cxa_atexit", "atexit", "_ZNSt8ios_base4InitC1Ev"];

fn is_failure(name: &str) -> bool {
    let in_std = name.strip_prefix("_ZSt").map(|rest| rest.trim_start_matches(char::is_numeric));
    FAILURES.contains(&name) || in_std.is_some_and(|rest| rest.starts_with("__throw_"))
}

/// Turns each `throw` into a trap, and drops the registration of destructors. What only they needed
/// goes too: an exception's constructor, for one, is in the C++ library, which no GPU has.
pub fn simplify_calls(cx: &Cx) -> bool {
    let mut callees = used_declarations(cx);
    callees
        .retain(|callee| is_failure(&callee.name()) || WITHOUT_EFFECT.contains(&&*callee.name()));
    if callees.iter().all(|callee| callee.call_sites().is_empty()) {
        return false;
    }
    let mut was_live = live_globals(cx.module);
    was_live.retain(|global| global.is_used());
    let calls: Vec<_> = callees.into_iter().flat_map(Function::call_sites).collect();
    let callers = distinct(calls.iter().map(|call| call.function()));
    for call in calls.into_iter().map(Call::without_unwinding) {
        if is_failure(&call.called_value().name()) {
            let rest = call.split_block_before("thrown");
            let trap = rest.insert_before("throw");
            cx.builder.end_with_jump(rest.predecessors()[0].terminator(), trap);
            let end = cx.builder.start_block(trap, call.location());
            cx.builder.before(end, || cx.builder.intrinsic("llvm.trap", &[], &[]));
        } else {
            if call.is_used() {
                call.replace_uses_with(call.ty().zero());
            }
            call.erase();
        }
    }
    callers.into_iter().for_each(Function::erase_unreachable_blocks);
    erase_newly_dead(cx, &was_live);
    true
}

fn erase_newly_dead<'c>(cx: &Cx<'c>, was_live: &HashSet<Global<'c>>) {
    let live = live_globals(cx.module);
    let mut dead = cx.module.globals();
    dead.retain(|global| was_live.contains(global) && !live.contains(global));
    Global::erase_all(&with_all_users(&dead));
    for global in cx.module.globals() {
        if was_live.contains(&global) && global.is_declaration() {
            global.erase_if_unused();
        }
    }
}
