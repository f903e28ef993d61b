//! `nvptx-unroll-loops`: LLVM unrolls little for NVPTX and leaves the rest to `ptxas`, which does
//! less than nvcc's own unroller. This pass chooses a count for each innermost loop by its size in
//! machine instructions, and has LLVM's unroller apply it.
//!
//! ```llvm
//! loop:                                  ; %n iterations
//!   %sum = fadd float %before, %element
//!   br i1 %more, label %loop, label %end
//! ; becomes a loop of eight additions, and then up to seven with no loop
//! ```

use std::cell::LazyCell;

use gpupasses_bridge::analysis::{Loop, Uniformity};
use gpupasses_bridge::ir::{Function, Instruction};
use gpupasses_bridge::loop_transforms::Unrolling;

use super::nvptx_cost::{
    growable_functions_with_branches, instructions, is_call_of_function, loop_size,
};
use super::unroll_metadata;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"nvptx-unroll-loops",
    summary: "Unroll innermost loops fully or in part, by their size in machine instructions",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

/// The most instructions in a loop that is unrolled fully, and in one that is unrolled in part.
const FULL_SIZE: u32 = 1000;
const PARTIAL_SIZE: u32 = 400;
/// Beside a larger body, the loop over the remaining iterations costs too little to be unrolled.
const SMALL_BODY: u32 = 50;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in growable_functions_with_branches(cx) {
        changed |= unroll_in(cx, function);
    }
    changed
}

fn unroll_in<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    let mut changed = false;
    // Unrolling a loop fully can make its parent innermost.
    loop {
        let loops = cx.host.loops(function);
        let uniformity = LazyCell::new(|| cx.host.uniformity(function));
        let (chosen, requests): (Vec<_>, Vec<_>) = (loops.iter())
            .filter_map(|the_loop| Some((the_loop, choose(the_loop, || &uniformity)?)))
            .unzip();
        if chosen.is_empty() {
            return changed;
        }
        // Even where LLVM declines, it has put the loops into canonical form.
        changed = true;
        let outcomes = cx.host.unroll(function, &requests);
        let mut uncovers_parent = false;
        for ((the_loop, request), is_done) in chosen.into_iter().zip(requests).zip(outcomes) {
            let (count, is_full) = (request.count, the_loop.trip_count() == Some(request.count));
            uncovers_parent |= is_done && is_full && the_loop.parent().is_some();
            match (is_done, is_full) {
                (true, true) => cx.remark(function, || format!("unrolled all {count} iterations")),
                (true, false) => cx.remark(function, || format!("unrolled a loop {count} times")),
                (false, _) => cx.missed(function, || "LLVM cannot unroll a loop".to_owned()),
            }
        }
        if !uncovers_parent {
            return true;
        }
    }
}

fn choose<'a, 'c: 'a>(
    the_loop: Loop<'_, 'c>,
    uniformity: impl FnOnce() -> &'a Uniformity<'c>,
) -> Option<Unrolling<'c>> {
    if the_loop.children().next().is_some()
        || unroll_metadata::is_decided(the_loop)
        || instructions(the_loop).any(is_call_of_function)
    {
        return None;
    }
    let size = loop_size(the_loop);
    let fits = |count: u32, limit: u32| size.saturating_mul(count) <= limit;
    let partial = |most: u32| {
        let mut counts = [32, 16, 8, 4, 2].into_iter();
        counts.find(|&count| count <= most && fits(count, PARTIAL_SIZE))
    };
    let count = match the_loop.trip_count() {
        Some(trips) if fits(trips, FULL_SIZE) => trips,
        Some(trips) => {
            let most = partial(trips / 2)?;
            (most / 2 + 1..=most).rev().find(|count| trips % count == 0).unwrap_or(most)
        }
        // A loop that stores is usually bound by memory, and more registers only cost it occupancy.
        None if instructions(the_loop).any(Instruction::may_write) => return None,
        None => {
            // A warp runs every part of the remainder that any of its threads needs.
            let uniformity = uniformity();
            let is_uniform = the_loop.latches().iter().all(|&b| uniformity.has_uniform_branch(b));
            let most = if is_uniform { 8 } else { 4 };
            partial(most.min(the_loop.max_trip_count().unwrap_or(u32::MAX) / 2))?
        }
    };
    let unrolls_remainder = size <= SMALL_BODY || the_loop.trip_count().is_some();
    Some(Unrolling { header: the_loop.header(), count, unrolls_remainder })
}
