//! `nvptx-unswitch-loops`: LLVM does not copy a loop to take an invariant condition out of it on a
//! GPU, since threads that disagree would run the copies one after the other, and would miss each
//! other at a barrier. This pass does it for conditions on which all threads agree.
//!
//! ```llvm
//! loop:
//!   %y = select i1 %flag, float %root, float %x
//! ; becomes
//!   br i1 %flag, label %loop, label %loop.us   ; one uses %root, and the other %x
//! ```

use std::cell::LazyCell;
use std::collections::HashMap;

use gpupasses_bridge::analysis::{Loop, Loops, Uniformity};
use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};

use super::nvptx_cost::{growable_functions_with_branches, instructions, loop_size, size};
use crate::analysis::graph::closure;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"nvptx-unswitch-loops",
    summary: "Give a loop one version for each value of a condition that is invariant and uniform",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

/// The most instructions that all versions of a loop may have together.
const MAX_SIZE: u32 = 1000;
/// What a condition must save of an iteration to be worth a copy.
const MIN_GAIN: f64 = 0.03;
/// How many values are visited to learn what a condition or an operand is computed from.
const MAX_VALUES: usize = 32;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in growable_functions_with_branches(cx) {
        while unswitch_in(cx, function) {
            changed = true;
        }
    }
    changed
}

/// Takes one condition out of each outermost loop that has any, and says whether there was one.
fn unswitch_in<'c>(cx: &Cx<'c>, function: Function<'c>) -> bool {
    let loops = cx.host.loops(function);
    let uniformity = LazyCell::new(|| cx.host.uniformity(function));
    let mut requests = Vec::new();
    let mut pending: Vec<_> = loops.iter().filter(|the_loop| the_loop.parent().is_none()).collect();
    while let Some(the_loop) = pending.pop() {
        let is_uniform = |choice| all_threads_agree(&uniformity, the_loop, choice);
        match best_choice(&loops, the_loop, is_uniform) {
            Some(choice) => requests.push((the_loop.header(), choice)),
            None => pending.extend(the_loop.children()),
        }
    }
    if requests.is_empty() {
        return false;
    }
    let unswitched = cx.host.unswitch(function, &requests).into_iter().filter(|&done| done).count();
    for _ in 0..unswitched {
        cx.remark(function, || "unswitched a loop on a uniform condition".to_owned());
    }
    // This also removes the phis and blocks of the canonical form.
    cx.host.optimize(&[function], "instsimplify,simplifycfg,dce");
    unswitched > 0
}

/// The condition of a branch, or of a `select` that chooses alike in all lanes.
fn condition(choice: Instruction) -> Option<Value> {
    let of_select = || choice.is(Opcode::Select).then(|| choice.operand(0));
    let condition = choice.branch_condition().or_else(of_select)?;
    (condition.ty().lanes().is_none() && !condition.is_constant()).then_some(condition)
}

/// A branch or `select` on the invariant condition that gains most, if that pays for a copy.
fn best_choice<'c>(
    loops: &Loops<'c>,
    the_loop: Loop<'_, 'c>,
    is_uniform: impl Fn(Instruction<'c>) -> bool,
) -> Option<Instruction<'c>> {
    let size = loop_size(the_loop);
    if size > MAX_SIZE / 2 {
        return None;
    }
    let is_invariant = |choice| condition(choice).is_some_and(|c| the_loop.is_invariant(c));
    let choices: Vec<_> = instructions(the_loop)
        .filter(|&choice| is_invariant(choice) && is_uniform(choice))
        .collect();
    let mut gains = HashMap::<_, f64>::new();
    for &choice in &choices {
        let inner = loops.containing(choice.block())?;
        let gain = f64::from(saved(inner, choice)) / f64::from(loop_size(inner));
        *gains.entry(choice.operand(0)).or_default() += gain;
    }
    // Later rounds may take out the other conditions, and each doubles the loop again.
    let total = size.saturating_mul(2_u32.saturating_pow(gains.len() as u32));
    let gain = |choice: &Instruction<'c>| gains[&choice.operand(0)];
    let best = choices.into_iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
    (total <= MAX_SIZE && gain(&best) >= MIN_GAIN).then_some(best)
}

/// The instructions that an iteration saves, as the mean of the two versions.
fn saved<'c>(the_loop: Loop<'_, 'c>, choice: Instruction<'c>) -> u32 {
    if !choice.is(Opcode::Select) {
        return 2;
    }
    let serves_only_its_user = |value: &Value<'c>| {
        value.has_one_use() && !the_loop.is_invariant(*value) && !value.is(Opcode::Phi)
    };
    let arms = choice.operands().skip(1).filter(serves_only_its_user);
    let computed = closure(arms, |value| value.operands().filter(serves_only_its_user));
    1 + computed.into_iter().filter_map(Value::as_instruction).map(size).sum::<u32>() / 2
}

/// LLVM's uniformity holds within a warp. A barrier needs the whole block in one copy of the loop.
fn all_threads_agree<'c>(
    uniformity: &Uniformity<'c>,
    the_loop: Loop<'_, 'c>,
    choice: Instruction<'c>,
) -> bool {
    let is_convergent = |instruction: Instruction| {
        instruction.as_call().is_some_and(|call| {
            call.has_flag("convergent") || call.callee().is_some_and(|f| f.has_flag("convergent"))
        })
    };
    uniformity.is_uniform_operand(choice, 0)
        && (!instructions(the_loop).any(is_convergent) || is_fixed_at_launch(choice.operand(0)))
}

/// Whether the uniform `value` comes from parameters and constants by arithmetic alone.
fn is_fixed_at_launch(value: Value) -> bool {
    let mut visited = 0;
    let sources = closure([value], |value| {
        visited += 1;
        let follows_operands = visited <= MAX_VALUES && value.as_instruction().is_some();
        value.operands().filter(move |_| follows_operands)
    });
    let varies = |value: &Value| {
        use Opcode::*;
        matches!(
            value.opcode(),
            Some(Load | Phi | Call | Invoke | Alloca | AtomicRmw | CmpXchg | VaArg)
        )
    };
    sources.len() <= MAX_VALUES && !sources.iter().any(varies)
}
