//! Types and operations that a GPU cannot compute with.

use gpupasses_bridge::ir::{Instruction, Opcode, Type, TypeKind, Value};

use crate::analysis::amdgpu_wave_size::WaveSizes;
use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::target::math::Support;
use crate::target::{Gpu, WaveSize};
use crate::transform::amdgpu_wave_folder::BALLOT;

/// The prefixes of the names of intrinsics that only move or test a number's bits.
const BITWISE: [&str; 5] =
    ["llvm.fabs", "llvm.copysign", "llvm.is.fpclass", "llvm.masked.", "llvm.fake.use"];

/// The types of an instruction's result, of its operands and of what it allocates.
fn types_in(instruction: Instruction) -> impl Iterator<Item = Type> {
    let allocated = instruction.allocation().map(|(ty, _)| ty);
    let values = std::iter::once(instruction.value()).chain(instruction.operands());
    values.map(Value::ty).chain(allocated)
}

pub fn wide_float(instruction: Instruction) -> Option<String> {
    use Opcode::*;
    let computes = match instruction.intrinsic() {
        Some(name) => !BITWISE.iter().any(|start| name.starts_with(start)),
        None => matches!(
            instruction.opcode()?,
            FAdd | FSub
                | FMul
                | FDiv
                | FRem
                | FCmp
                | FPExt
                | FPTrunc
                | FPToSI
                | FPToUI
                | SIToFP
                | UIToFP
                | AtomicRmw
        ),
    };
    let is_wide = |ty: &Type| ty.scalar().kind() == TypeKind::WideFloat;
    let ty = computes.then(|| types_in(instruction))?.find(is_wide)?;
    Some(format!("no GPU computes {} on {ty}; use double", instruction.operation_name()))
}

/// NVPTX has no register for an `x86_fp80`, so one cannot be used outside its basic block.
pub fn fp80_across_blocks<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let is_x86 = |ty: Type<'c>| ty.kind() == TypeKind::WideFloat && cx.module.is_padded(ty);
    let ty = Some(instruction.ty()).filter(|ty| cx.gpu == Gpu::Nvptx && ty.contains(is_x86))?;
    let is_elsewhere =
        |user: Instruction| user.block() != instruction.block() || user.is(Opcode::Phi);
    let mut users = instruction.users().into_iter().filter_map(Value::as_instruction);
    users.any(is_elsewhere).then(|| {
        format!("NVPTX cannot keep {ty} from one block to the next; use double, or move an i80")
    })
}

pub fn scalable_vector<'c>(types: impl IntoIterator<Item = Type<'c>>) -> Option<String> {
    let is_scalable = |ty: Type| ty.kind() == TypeKind::ScalableVector;
    let ty = types.into_iter().find(|ty| ty.contains(is_scalable))?;
    Some(format!("no GPU has scalable vectors, as in {ty}; use a fixed length"))
}

pub fn scalable_operation(instruction: Instruction) -> Option<String> {
    scalable_vector(types_in(instruction).chain(instruction.indexed_type()))
}

pub fn unlowered_math<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let operation = Operation::of(instruction)?;
    (operation.support(&cx.target(instruction.function())) == Support::Missing).then(|| {
        format!("{} cannot compile {operation}; run gpu-lower-math first, or gpu-legalize", cx.gpu)
    })
}

pub fn narrow_ballot<'c>(sizes: &WaveSizes<'c>, instruction: Instruction<'c>) -> Option<String> {
    let ballot = instruction.as_call().filter(|call| call.intrinsic() == Some(BALLOT))?;
    match sizes.of(ballot.function()) {
        Ok(Some(WaveSize::Wave64)) if ballot.ty().int_bits() != Some(64) => Some(format!(
            "wave64 has no {} ballot; run amdgpu-fold-wavesize and amdgpu-fix-ballot first, or gpu-legalize",
            ballot.ty()
        )),
        Ok(_) => None,
        Err(error) => Some(error.to_string()),
    }
}
