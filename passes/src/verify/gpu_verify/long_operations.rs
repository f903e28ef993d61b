//! Operations that a back end splits into so many pieces that it would run for minutes. Unlike what
//! `gpu-check-sizes` refuses, no pass expands them, so the optimizer first gets to shrink them.

use gpupasses_bridge::ir::{Call, Function, Instruction, Opcode, Type, TypeKind};

use crate::analysis::scalar_counts::ScalarCounts;
use crate::framework::context::Cx;
use crate::target::Gpu;

const MAX_LANES: u32 = 32_768;
/// Widening a vector to a power of two takes quadratic time.
const MAX_UNEVEN_LANES: u32 = 8192;
const MAX_BITS: u32 = 32 * MAX_LANES;

/// The most pieces in which one argument or result is passed.
fn max_pieces(gpu: Gpu) -> u64 {
    match gpu {
        Gpu::Nvptx => 12_288,
        Gpu::Amdgpu => 4096,
    }
}

pub fn problem<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    match instruction.as_call().filter(|call| call.intrinsic().is_none()) {
        Some(call) => large_value(cx, call.signature()).or_else(|| large_copy(cx, call)),
        None => long_arithmetic(instruction),
    }
}

/// A kernel's parameters stay in memory.
pub fn in_signature<'c>(cx: &Cx<'c>, function: Function<'c>) -> Option<String> {
    large_value(cx, function.signature()).filter(|_| !function.is_kernel())
}

fn large_value<'c>(cx: &Cx<'c>, signature: Type<'c>) -> Option<String> {
    let (limit, mut counts) = (max_pieces(cx.gpu), ScalarCounts::default());
    let ty =
        signature.parts().into_iter().find(|&ty| ty.is_aggregate() && counts.of(ty) > limit)?;
    Some(format!(
        "passing {ty} as a value is beyond the limit of {limit} scalars, and would compile for minutes; pass a pointer"
    ))
}

/// `gpu-copy-large-arguments` has left the calls whose callee it cannot change.
fn large_copy<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<String> {
    (0..call.arguments().len() as u32).find_map(|index| {
        let ty = call.by_value_type(index).filter(|ty| ty.has_fixed_size())?;
        let piece = call.argument_alignment(index).max(cx.module.alignment_of(ty).into()).min(4);
        let (size, limit) = (cx.module.size_of(ty), piece * max_pieces(cx.gpu));
        (size > limit).then(|| {
            format!("a byval argument of {size} bytes is beyond the limit of {limit} for its alignment, and would compile for minutes; pass a pointer to a copy")
        })
    })
}

fn long_arithmetic(instruction: Instruction) -> Option<String> {
    let ty = instruction.ty();
    let limit = match ty.kind() {
        TypeKind::Vector { lanes } if lanes > MAX_LANES => format!("{MAX_LANES} lanes"),
        TypeKind::Vector { lanes } if lanes > MAX_UNEVEN_LANES && !lanes.is_power_of_two() => {
            format!("{MAX_UNEVEN_LANES} lanes for a length that is no power of two")
        }
        TypeKind::Int(bits) if bits > MAX_BITS => format!("{MAX_BITS} bits"),
        _ => return None,
    };
    // A load that is only stored again becomes a loop.
    let is_free = matches!(instruction.opcode()?, Opcode::Load | Opcode::BitCast);
    (!is_free && !instruction.is_dead()).then(|| {
        let name = instruction.operation_name();
        format!("{name} on {ty} is beyond the limit of {limit}, and would compile for minutes; loop over shorter pieces")
    })
}
