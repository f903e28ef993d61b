//! `nvptx-branch-selects`: LLVM takes a division or a square root for cheap, and computes it before
//! the `if` that guards it. Each is a sequence with a call for unusual operands, which are often
//! the very ones that the `if` excluded. This pass brings the branch back.
//!
//! ```llvm
//! %root = call float @llvm.sqrt.f32(float %x)
//! %r = select i1 %positive, float %root, float 0.0
//! ; becomes a branch on %positive, with the square root on one side, and a phi
//! ```

use gpupasses_bridge::ir::{Builder, FloatKind, Instruction, Opcode, Value};
use gpupasses_routines::numbers::Machine;

use super::nvptx_cost::{growable_functions, is_refined};
use crate::analysis::graph::closure;
use crate::emit::Ir;
use crate::framework::context::Cx;
use crate::framework::registry::register;

register! {
    name: c"nvptx-branch-selects",
    summary: "Turn a select into a branch if that skips a division or a square root",
    parameters: &[],
    scope: Function,
    required: false,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in growable_functions(cx) {
        let selects: Vec<_> = function.instructions().filter(|&i| is_worth_a_branch(i)).collect();
        if !selects.is_empty() {
            function.hoist_convergence_tokens();
        }
        // Backwards, so that splitting a block moves each instruction only once.
        for select in selects.into_iter().rev() {
            cx.remark(select, || "turned a select into a branch".to_owned());
            branch(cx, select);
            changed = true;
        }
    }
    changed
}

fn is_worth_a_branch(select: Instruction) -> bool {
    select.is(Opcode::Select)
        && select.operand(0).ty().lanes().is_none()
        && [1, 2].into_iter().flat_map(|index| arm(select, index)).any(is_costly)
}

/// The back end has its own sequences for 16 bits, without a call.
fn is_costly(instruction: Instruction) -> bool {
    let ty = instruction.ty();
    is_refined(instruction)
        && ty.lanes().is_none()
        && matches!(ty.float_kind(), Some(FloatKind::Float | FloatKind::Double))
}

/// The arithmetic of its block that only this operand of `select` needs, users first.
fn arm(select: Instruction, index: u32) -> Vec<Instruction> {
    let block = select.block();
    let exclusive = |value| {
        Value::as_instruction(value)
            .filter(|&i| i.has_one_use() && i.block() == block && is_arithmetic(i))
    };
    closure(exclusive(select.operand(index)), |user| user.operands().filter_map(exclusive))
}

fn is_arithmetic(instruction: Instruction) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(FNeg | FAdd | FSub | FMul | FDiv | FPTrunc | FPExt | FPToSI | FPToUI) => true,
        Some(Call) => {
            is_refined(instruction)
                || matches!(
                    instruction.intrinsic(),
                    Some("llvm.fma" | "llvm.fmuladd" | "llvm.fabs")
                )
        }
        _ => false,
    }
}

fn branch<'c>(cx: &Cx<'c>, select: Instruction<'c>) {
    let builder = cx.builder;
    let [yes, no] = [1, 2].map(|index| (index, arm(select, index)));
    let move_here = |(index, instructions): (u32, Vec<Instruction<'c>>)| {
        for old in instructions.into_iter().rev() {
            if is_costly(old) {
                pin(builder, old);
            }
            cx.replace(old, builder.copy(old).value());
        }
        select.operand(index)
    };
    let merged = builder.before(select, || {
        // A select on poison gives poison, but a branch on it is undefined behavior.
        let condition = builder.freeze(select.operand(0));
        Ir::from(builder).if_else(condition, || move_here(yes), || move_here(no))
    });
    cx.replace(select, merged);
}

/// Sends an operand through empty assembly at the builder's position. The back end speculates too,
/// and would otherwise move the operation above the branch again.
fn pin<'c>(builder: Builder<'c>, operation: Instruction<'c>) {
    let index = u32::from(operation.is(Opcode::FDiv) && operation.operand(0).is_constant());
    let ty = operation.ty();
    let constraints = if ty.float_kind() == Some(FloatKind::Double) { "=d,0" } else { "=f,0" };
    operation
        .set_operand(index, builder.assembly(ty, "", constraints, &[operation.operand(index)]));
}
