//! `gpu-expand-reductions`: a back end turns a floating-point reduction into scalar operations,
//! even where it then cannot compile those. Such a reduction becomes a chain of that operation,
//! lowered as the math table says.
//!
//! ```llvm
//! %r = call float @llvm.vector.reduce.fmaximum.v2f32(<2 x float> %v)
//! ; becomes, where there is no llvm.maximum
//! %0 = extractelement <2 x float> %v, i32 0
//! %1 = extractelement <2 x float> %v, i32 1
//! ...
//! %r = select i1 %either_is_nan, float 0x7FF8000000000000, float %greater
//! ```

use gpupasses_bridge::ir::Instruction;

use crate::context::Cx;
use crate::math::{Lowering, Op, Operation, Support};
use crate::registry::register;

register! {
    name: c"gpu-expand-reductions",
    summary: "Expand the floating-point reductions whose scalar operation the back end lacks",
    parameters: &[],
    on_functions: true,
    run,
}

/// Sums, products, `fmin` and `fmax` compile everywhere.
const REDUCTIONS: &[(&str, Op)] =
    &[("llvm.vector.reduce.fminimum", Op::Minimum), ("llvm.vector.reduce.fmaximum", Op::Maximum)];

/// The scalar operation and the number of lanes of a reduction that needs expanding.
pub fn unsupported_reduction<'c>(
    cx: &Cx<'c>,
    instruction: Instruction<'c>,
) -> Option<(Operation<'c>, u32)> {
    let called = instruction.as_call()?.intrinsic()?;
    let (_, op) = REDUCTIONS.iter().find(|(name, _)| *name == called)?;
    let step = Operation::new(*op, instruction.ty(), instruction.fast_math())?;
    let lanes = instruction.operand(0).ty().lanes()?;
    (step.support(&cx.target(instruction.function())) != Support::Exact).then_some((step, lanes))
}

fn run(cx: &Cx) -> bool {
    cx.rewrite(
        |instruction| unsupported_reduction(cx, instruction),
        |reduction, (step, lanes)| {
            cx.remark(reduction, || format!("expanded a reduction by {step}"));
            let target = cx.target(reduction.function());
            let lowering = Lowering::new(cx, &target, step);
            let lane = |index| cx.builder.lane(reduction.operand(0), index);
            (1..lanes).fold(lane(0), |so_far, index| lowering.emit(&[so_far, lane(index)])[0])
        },
    )
}
