//! `nvptx-sink-selects`: LLVM turns the code before a `break` into a `select` on the condition of
//! the exit, which then runs in every iteration. This pass gives each side of the branch its own
//! value instead.
//!
//! ```llvm
//! %step = zext i1 %stays to i32
//! %count = add i32 %old, %step
//! br i1 %stays, label %rest, label %exit
//! ; %count becomes `add i32 %old, 1` in %rest, and %old in %exit
//! ```

use gpupasses_bridge::analysis::Dominators;
use gpupasses_bridge::ir::{Block, Instruction, Opcode, Value};

use crate::analysis::graph::distinct;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;

register! {
    name: c"nvptx-sink-selects",
    summary: "Replace a select before a loop's exit by the value that each side of the branch gets",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

/// An operand, and the value that the branch's condition has wherever it is read.
type DecidedUse<'c> = (Instruction<'c>, u32, bool);

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Nvptx {
        return false;
    }
    let mut changed = false;
    for function in cx.functions() {
        let mut blocks: Vec<_> = function.blocks().filter(|&b| !selects(b).is_empty()).collect();
        if blocks.is_empty() {
            continue;
        }
        let (loops, dominators) = (cx.host.loops(function), cx.host.dominators(function));
        blocks.retain(|&block| {
            let stays = |next| loops.containing(block).is_some_and(|l| l.contains(next));
            block.successors().into_iter().filter(|&next| stays(next)).count() == 1
        });
        for select in blocks.into_iter().flat_map(selects) {
            if let Some(uses) = decided_uses(&dominators, select) {
                cx.remark(select, || "sank a select past the exit of a loop".to_owned());
                sink(cx, select, &uses);
                changed = true;
            }
        }
    }
    changed
}

/// The instructions of `block` that have one of two values, by the condition of its branch.
fn selects(block: Block) -> Vec<Instruction> {
    let Some(condition) = block.terminator().branch_condition() else { return Vec::new() };
    if condition.is_constant() || condition.has_one_use() {
        return Vec::new();
    }
    let is_select = |instruction: &Instruction| match instruction.opcode() {
        Some(Opcode::Select) => instruction.operand(0) == condition,
        Some(Opcode::Add | Opcode::Sub | Opcode::Or | Opcode::Xor) => {
            instruction.operands().any(|operand| extends(operand, condition))
        }
        _ => false,
    };
    block.instructions().filter(is_select).collect()
}

fn extends<'c>(value: Value<'c>, condition: Value<'c>) -> bool {
    (value.is(Opcode::ZExt) || value.is(Opcode::SExt)) && value.operand(0) == condition
}

/// All uses of `select`, if each lies on one side of the branch that ends its block.
fn decided_uses<'c>(
    dominators: &Dominators<'c>,
    select: Instruction<'c>,
) -> Option<Vec<DecidedUse<'c>>> {
    let (block, mut uses) = (select.block(), Vec::new());
    let sides = block.successors();
    for user in distinct(select.users()) {
        let user = user.as_instruction()?;
        for (index, _) in (0..).zip(user.operands()).filter(|&(_, used)| used == select.value()) {
            let from = user.as_phi().map(|phi| phi.incoming_block(index));
            let side = sides.iter().position(|&side| match from {
                Some(from) if from == block => side == user.block(),
                _ => {
                    side.predecessors() == [block]
                        && dominators.dominates(side, from.unwrap_or(user.block()))
                }
            })?;
            uses.push((user, index, side == 0));
        }
    }
    Some(uses)
}

fn sink<'c>(cx: &Cx<'c>, select: Instruction<'c>, uses: &[DecidedUse<'c>]) {
    let condition = select.block().terminator().operand(0);
    let extensions = distinct(select.operands().filter(|&operand| extends(operand, condition)));
    for holds in [true, false] {
        let copy = cx.builder.before(select, || cx.builder.copy(select));
        for (index, operand) in (0..).zip(select.operands()) {
            let bit = i128::from(holds);
            if operand == condition {
                copy.set_operand(index, operand.ty().const_int(bit));
            } else if extensions.contains(&operand) {
                let number = if operand.is(Opcode::SExt) { -bit } else { bit };
                copy.set_operand(index, operand.ty().const_int(number));
            }
        }
        let value = copy.simplified().unwrap_or(copy.value());
        for &(user, index, _) in uses.iter().filter(|&&(_, _, side)| side == holds) {
            user.set_operand(index, value);
        }
        if !copy.is_used() {
            copy.erase();
        }
    }
    select.erase();
    let unused = extensions.into_iter().filter(|extension| !extension.is_used());
    unused.filter_map(Value::as_instruction).for_each(Instruction::erase);
}
