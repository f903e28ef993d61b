//! The loop metadata with which `gpu-price-loops` postpones unrolling: `llvm.loop.unroll.disable`,
//! and a marker that tells it from the user's own pragma.

use std::collections::HashMap;

use gpupasses_bridge::analysis::{Loop, LoopId};
use gpupasses_bridge::ir::Function;

/// Stored bitcode may have this marker, so its spelling is permanent.
const MARKER: &str = "gpupasses.unroll.held";
const OPTIONS: &[&str] = &["llvm.loop.unroll.disable", MARKER];

fn is_postponed(id: LoopId) -> bool {
    id.has_option(|name| name == MARKER)
}

/// Whether a pragma or an earlier pass has said how to unroll the loop.
pub fn is_decided(the_loop: Loop) -> bool {
    let decides =
        |name: &str| name.starts_with("llvm.loop.unroll") || name == "llvm.loop.disable_nonforced";
    the_loop.id().is_some_and(|id| id.has_option(decides))
}

/// Postpones the unrolling of a loop or allows it again, and says whether that is a change. A loop
/// with an unroll pragma is left alone.
pub fn set_postponed(the_loop: Loop, postpone: bool) -> bool {
    let id = the_loop.id();
    let was_postponed = id.is_some_and(is_postponed);
    let has_pragma = !was_postponed && is_decided(the_loop);
    if has_pragma || postpone == was_postponed {
        return false;
    }
    let (removed, added) = if postpone { (&[][..], OPTIONS) } else { (OPTIONS, &[][..]) };
    the_loop.set_id(LoopId::edit(the_loop.header().value().context(), id, removed, added));
    true
}

/// Allows all postponed unrolling in `function`, and says whether there was any. It needs no
/// loop analysis.
pub fn allow_all(function: Function) -> bool {
    // All latches of a loop must keep sharing one node.
    let mut edited = HashMap::new();
    for terminator in function.blocks().map(|block| block.terminator()) {
        if let Some(id) = terminator.loop_id().filter(|&id| is_postponed(id)) {
            let edit = || LoopId::edit(function.context(), Some(id), OPTIONS, &[]);
            terminator.set_loop_id(*edited.entry(id).or_insert_with(edit));
        }
    }
    !edited.is_empty()
}
