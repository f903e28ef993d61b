//! `nvptx-keep-rare-branches`: PTX has no branch weights, and `ptxas` predicates an arm of twenty
//! instructions however seldom it runs. Every thread then spends an issue slot on each of them.
//! `ptxas` does not predicate a performance event, so the pass triggers none at the arm's start.
//!
//! ```llvm
//! br i1 %is_subnormal, label %rare, label %usual, !prof !{!"branch_weights", i32 1, i32 2000}
//! ; %rare now begins with
//! call void asm sideeffect "pmevent.mask 0;", ""()
//! ```

use gpupasses_bridge::ir::{Block, Instruction, Opcode};

use super::nvptx_cost::{growable_functions_with_branches, is_call_of_function, size};
use super::rare_blocks::rare_successor;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"nvptx-keep-rare-branches",
    summary: "Keep ptxas from predicating code that branch weights say is rare",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

const NO_EVENT: &str = "pmevent.mask 0;";
/// A divergent branch takes three instructions, so a smaller arm is better predicated.
const LEAST_SIZE: u32 = 4;

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in growable_functions_with_branches(cx) {
        let arms = function.blocks().filter_map(rare_successor).filter(|&arm| gains(arm));
        for arm in arms.collect::<Vec<_>>() {
            let first = arm.instructions().find(|instruction| !instruction.is(Opcode::Phi));
            let first = first.expect("a terminator");
            let void = cx.module.context().void();
            cx.builder.before(first, || cx.builder.assembly_with_effects(void, NO_EVENT, "", &[]));
            cx.remark(first, || "kept a rare branch from being predicated".to_owned());
            changed = true;
        }
    }
    changed
}

fn gains(arm: Block) -> bool {
    let prevents_predication = |instruction: Instruction| {
        let assembly = instruction.as_call().and_then(|call| call.called_value().as_assembly());
        is_call_of_function(instruction) || assembly.is_some_and(|code| code.text() == NO_EVENT)
    };
    let is_large = match arm.successors().len() {
        0 => false,
        1 => arm.instructions().map(size).sum::<u32>() > LEAST_SIZE,
        _ => true,
    };
    is_large && arm.predecessors().len() == 1 && !arm.instructions().any(prevents_predication)
}
