//! Recognizes a floating-point reduction as a chain of one function of the catalogue.

use gpupasses_bridge::ir::Instruction;
use gpupasses_routines::math::Function;

use super::math_operation::Operation;
use crate::target::math::Support;
use crate::target::{Gpu, Target};

/// Reductions by sums, products, `fmin` and `fmax` compile everywhere, and are not listed.
pub fn reduced_function(intrinsic: &str) -> Option<Function> {
    match intrinsic {
        "llvm.vector.reduce.fminimum" => Some(Function::Minimum),
        "llvm.vector.reduce.fmaximum" => Some(Function::Maximum),
        _ => None,
    }
}

/// The scalar operation and the number of lanes of a reduction that needs expanding.
pub fn unsupported_reduction(gpu: Gpu, instruction: Instruction) -> Option<(Operation, u32)> {
    let function = reduced_function(instruction.intrinsic()?)?;
    let step = Operation::new(function, instruction.ty(), instruction.fast_math())?;
    let lanes = instruction.operand(0).ty().lanes()?;
    let target = Target::of(gpu, instruction.function());
    (step.support(&target) != Support::Exact).then_some((step, lanes))
}
