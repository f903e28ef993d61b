//! `gpu-check-sizes`: a vector of a million lanes or an integer of a million bits is valid IR,
//! but expanding its arithmetic would keep the back end busy for hours. This pass refuses such
//! sizes before anything is expanded, and changes nothing. It also refuses an element-wise
//! intrinsic whose vectors differ in length, which has no meaning.
//!
//! ```llvm
//! %r = call <65536 x float> @llvm.acos.v65536f32(<65536 x float> %x)   ; refused
//! %q = udiv i65536 %a, %b                                              ; refused
//! %c = xor i65536 %a, %b                                               ; accepted
//! ```

use gpupasses_bridge::ir::{Block, Instruction, Opcode, Type, TypeKind};
use gpupasses_routines::math::{Function, Part};

use crate::analysis::liveness::reachable_blocks;
use crate::analysis::math_operation::{Operation, function_named, lanes_agree};
use crate::analysis::reductions::unsupported_reduction;
use crate::framework::context::Cx;
use crate::framework::options::NO_VERIFY;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;
use crate::lowering::wide_int::WideOperation;
use crate::target::faults::{Fault, is_odd_store};
use crate::target::intrinsics::{CONSTRAINED, ROUNDED_TRUNC};

register! {
    name: c"gpu-check-sizes",
    summary: "Refuse integers and vectors too large to expand in reasonable time",
    parameters: &[NO_VERIFY],
    scope: Function,
    required: true,
    run,
}

const MAX_BITS: u32 = 4096;
const MAX_LANES: u32 = 4096;

fn run(cx: &Cx) -> bool {
    check_lane_counts(cx);
    if cx.options.no_verify {
        return false;
    }
    for function in cx.functions() {
        if !function.instructions().any(has_large_type) {
            continue;
        }
        for instruction in reachable_blocks(function).into_iter().flat_map(Block::instructions) {
            if let Some(problem) = too_wide(instruction).or_else(|| too_long(cx, instruction)) {
                cx.refuse(instruction, problem);
            }
        }
    }
    false
}

/// Whether an intrinsic is element-wise, and has integer and floating-point types, or two of the
/// latter, that are overloaded separately.
fn mixes_types(intrinsic: &str) -> bool {
    let has_integer = |function: Function| {
        let signature = function.row().signature;
        signature.operands.iter().chain(signature.results).any(|&part| part != Part::Real)
    };
    matches!(intrinsic, ROUNDED_TRUNC | "llvm.fptosi.sat" | "llvm.fptoui.sat")
        || intrinsic.strip_prefix(CONSTRAINED) == Some("ldexp")
        || function_named(intrinsic).is_some_and(has_integer)
}

fn check_lane_counts(cx: &Cx) {
    if !cx.may_call(mixes_types) {
        return;
    }
    for call in cx.functions().into_iter().flat_map(|function| function.calls()) {
        if call.intrinsic().is_some_and(mixes_types) && !lanes_agree(*call) {
            let callee = call.called_value();
            cx.refuse(
                call,
                format!("the types of {callee} differ in their lanes; give them one length"),
            );
        }
    }
}

fn has_large_type(instruction: Instruction) -> bool {
    let is_large = |ty: Type| match ty.kind() {
        TypeKind::Int(bits) => bits > MAX_BITS,
        TypeKind::Vector { lanes } => lanes > MAX_LANES || ty.int_bits() > Some(MAX_BITS),
        _ => false,
    };
    is_large(instruction.ty())
        || instruction.operands().next().is_some_and(|first| is_large(first.ty()))
}

fn too_wide(instruction: Instruction) -> Option<String> {
    let is_product =
        instruction.is(Opcode::Mul) || instruction.intrinsic() == Some("llvm.umul.with.overflow");
    let ty =
        if is_product { instruction.operand(0).ty() } else { WideOperation::of(instruction)?.1 };
    (ty.int_bits()? > MAX_BITS).then(|| {
        let name = instruction.operation_name();
        format!("{name} on {ty} is beyond the limit of {MAX_BITS} bits; loop over narrower words")
    })
}

fn too_long<'c>(cx: &Cx<'c>, instruction: Instruction<'c>) -> Option<String> {
    let ty = instruction.operands().next()?.ty();
    if ty.lanes()? <= MAX_LANES {
        return None;
    }
    let target = cx.target(instruction.function());
    let is_expanded_by_a_pass = match instruction.opcode()? {
        Opcode::AddrSpaceCast => cx.gpu.has(Fault::VectorSpaceCast),
        Opcode::Store => cx.gpu.has(Fault::OddStore) && is_odd_store(cx.module.bits_of(ty) as u32),
        _ => instruction.intrinsic() == Some(ROUNDED_TRUNC),
    };
    let is_scalarized = is_expanded_by_a_pass
        || unsupported_reduction(cx.gpu, instruction).is_some()
        || WideOperation::of(instruction)
            .is_some_and(|(operation, ty)| operation.needs_expansion(cx, instruction, ty))
        || Operation::of(instruction)
            .is_some_and(|math| !Lowering::new(cx, &target, math).is_native());
    is_scalarized.then(|| {
        let name = instruction.operation_name();
        format!(
            "{name} on {ty} is beyond the limit of {MAX_LANES} lanes; loop over shorter vectors"
        )
    })
}
