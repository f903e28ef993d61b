//! The size of code in NVIDIA's machine instructions. LLVM's cost model counts PTX, in which a
//! division is one instruction.

use gpupasses_bridge::analysis::Loop;
use gpupasses_bridge::ir::{FastMath, FloatKind, Function, Instruction, Opcode};

use crate::framework::context::Cx;
use crate::target::Gpu;

/// The functions that may be made larger for speed. There are none on AMDGPU.
pub fn growable_functions<'c>(cx: &Cx<'c>) -> Vec<Function<'c>> {
    let mut functions = if cx.gpu == Gpu::Nvptx { cx.functions() } else { Vec::new() };
    functions.retain(|function| !function.is_optimized_for_size());
    functions
}

/// Those of them that may have a loop. Nothing branches to the entry, so that takes two blocks.
pub fn growable_functions_with_branches<'c>(cx: &Cx<'c>) -> Vec<Function<'c>> {
    let mut functions = growable_functions(cx);
    functions.retain(|function| function.blocks().nth(1).is_some());
    functions
}

pub fn instructions<'c>(the_loop: Loop<'_, 'c>) -> impl Iterator<Item = Instruction<'c>> {
    the_loop.blocks().iter().flat_map(|block| block.instructions())
}

pub fn loop_size(the_loop: Loop) -> u32 {
    instructions(the_loop).map(size).fold(0, u32::saturating_add)
}

/// Roughly how many instructions `ptxas` puts in line for `instruction`.
pub fn size(instruction: Instruction) -> u32 {
    use Opcode::*;
    let ty = instruction.ty();
    let is_wide = ty.scalar().int_bits().is_some_and(|bits| bits > 32)
        || ty.scalar() == ty.context().float(FloatKind::Double);
    let lane = match instruction.opcode() {
        _ if is_refined(instruction) => 10 + 6 * u32::from(is_wide),
        Some(Phi | BitCast | Freeze | Trunc | ExtractValue | InsertValue) => 0,
        Some(ExtractElement | InsertElement | ShuffleVector | AddrSpaceCast) => 0,
        // An index is extended, scaled and added by one instruction.
        Some(SExt | ZExt) if is_wide => 0,
        Some(GetElementPtr) if instruction.operands().skip(1).all(|index| index.is_constant()) => 0,
        Some(Load) => return 1,
        Some(UDiv | SDiv | URem | SRem) if instruction.operand(1).is_constant() => 4,
        Some(UDiv | SDiv | URem | SRem) => 25,
        Some(Call | Invoke) => match instruction.intrinsic() {
            Some(name) if name.starts_with("llvm.dbg.") || name.starts_with("llvm.lifetime.") => 0,
            Some("llvm.assume" | "llvm.experimental.noalias.scope.decl") => 0,
            Some(_) => 1,
            None if is_call_of_function(instruction) => 25,
            None => 1,
        },
        _ => 1,
    };
    lane * ty.lanes().unwrap_or(1)
}

/// Whether it is a correctly rounded division or square root: an approximation, Newton's steps, and
/// a call for unusual operands.
pub fn is_refined(instruction: Instruction) -> bool {
    let is_root = |name: &str| name == "llvm.sqrt" || name.starts_with("llvm.nvvm.sqrt.r");
    (instruction.is(Opcode::FDiv) || instruction.intrinsic().is_some_and(is_root))
        && !instruction.fast_math().contains(FastMath::APPROXIMATE)
}

/// Whether it calls something other than an intrinsic or inline assembly.
pub fn is_call_of_function(instruction: Instruction) -> bool {
    instruction.as_call().is_some_and(|call| {
        call.intrinsic().is_none() && call.called_value().as_assembly().is_none()
    })
}
