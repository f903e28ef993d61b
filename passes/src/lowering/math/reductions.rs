//! The floating-point reductions, as chains of a row of the table.

use gpupasses_bridge::ir::Instruction;

use super::{Op, Operation, Support};
use crate::framework::context::Cx;

/// Sums, products, `fmin` and `fmax` compile everywhere.
const REDUCTIONS: &[(&str, Op)] =
    &[("llvm.vector.reduce.fminimum", Op::Minimum), ("llvm.vector.reduce.fmaximum", Op::Maximum)];

pub fn reduced_op(intrinsic: &str) -> Option<Op> {
    REDUCTIONS.iter().find(|(name, _)| *name == intrinsic).map(|&(_, op)| op)
}

/// The scalar operation and the number of lanes of a reduction that needs expanding.
pub fn unsupported_reduction<'c>(
    cx: &Cx<'c>,
    instruction: Instruction<'c>,
) -> Option<(Operation<'c>, u32)> {
    let op = reduced_op(instruction.intrinsic()?)?;
    let step = Operation::new(op, instruction.ty(), instruction.fast_math())?;
    let lanes = instruction.operand(0).ty().lanes()?;
    (step.support(&cx.target(instruction.function())) != Support::Exact).then_some((step, lanes))
}
