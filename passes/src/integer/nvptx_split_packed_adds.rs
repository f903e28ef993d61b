//! `nvptx-split-packed-adds`: from `sm_90` on, NVPTX adds pairs of 8-bit and 16-bit integers with
//! `add.s16x2`. If one operand is constant and only one half of the sum is used, `ptxas` before 13.1
//! adds 0 instead. This pass computes such a sum lane by lane. It does the same to the differences
//! for which a back end with [`Fault::PackedSubtraction`] emits an instruction that does not exist.
//!
//! ```llvm
//! %r = add <2 x i16> %x, <i16 1, i16 2>
//! ; becomes
//! %0 = extractelement <2 x i16> %x, i32 0
//! %1 = add i16 %0, 1
//! ...
//! %r = insertelement <2 x i16> %4, i16 %3, i32 1
//! ```

use gpupasses_bridge::ir::{Instruction, Opcode, Value};

use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"nvptx-split-packed-adds",
    summary: "Add a constant to a vector of short integers lane by lane, where ptxas may drop it",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const SUMS: &[&str] =
    &["llvm.uadd.sat", "llvm.sadd.sat", "llvm.uadd.with.overflow", "llvm.sadd.with.overflow"];
/// The expansions of these subtract.
const DIFFERENCES: &[&str] = &["llvm.usub.sat", "llvm.ssub.sat", "llvm.is.fpclass"];
/// How many instructions back an operand is followed to the data that it is computed from.
const DEPTH: u32 = 4;

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Nvptx
        && cx.rewrite(|old| is_faulty(cx, old).then_some(()), |old, ()| split(cx, old))
}

fn is_faulty<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> bool {
    use Opcode::{Add, Call, SDiv, SRem, Sub, UDiv, URem};
    let Some(opcode @ (Add | Sub | UDiv | SDiv | URem | SRem | Call)) = old.opcode() else {
        return false;
    };
    let Some(ty) = old.operands().next().map(Value::ty) else { return false };
    let bits = ty.int_bits().or_else(|| Some(format_of(ty)?.bits()));
    let (Some(2..), Some(bits @ 2..=16)) = (ty.lanes(), bits) else { return false };
    let calls = |names: &[&str]| old.intrinsic().is_some_and(|name| names.contains(&name));

    // The back end turns the subtraction of a constant into an addition where that suits it.
    let may_lose_constant = (matches!(opcode, Add | Sub) || calls(SUMS))
        && !old.operands().take(2).all(|operand| is_data(operand, DEPTH))
        && !old.users().into_iter().all(|user| user.is(Opcode::Store));
    // Division by a constant becomes a product, which is corrected by a difference.
    let subtracts = match opcode {
        UDiv | SDiv | URem | SRem => old.operand(1).is_constant(),
        _ => opcode == Sub || calls(DIFFERENCES),
    };
    (may_lose_constant || (subtracts && bits > 8 && cx.gpu.has(Fault::PackedSubtraction)))
        && cx.target(old.function()).may_add_short_pairs()
}

/// Whether `value` is unknown until the kernel runs, so that `ptxas` finds no constant in it even
/// after it has unrolled a loop. Zero counts too, since it may be dropped.
fn is_data(value: Value, depth: u32) -> bool {
    let Some(instruction) = value.as_instruction() else {
        return !value.is_constant() || value.is_zero() || value.is_undefined();
    };
    let mut operands = instruction.operands();
    let follows = |operand: Value| depth > 0 && is_data(operand, depth - 1);
    match instruction.opcode() {
        Some(Opcode::Load) => true,
        Some(Opcode::Phi | Opcode::ShuffleVector) => operands.all(follows),
        Some(Opcode::Select) => operands.skip(1).all(follows),
        Some(Opcode::InsertElement) => operands.take(2).all(follows),
        _ => operands.any(|operand| !operand.is_constant() && follows(operand)),
    }
}

fn split<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Value<'c> {
    let (builder, operands) = (cx.builder, [old.operand(0), old.operand(1)]);
    let has_flag = old.ty().lanes().is_none();
    let one = |lane: &[Value<'c>]| {
        let result = match old.intrinsic() {
            Some(name) => builder.intrinsic(name, &[lane[0].ty()], lane),
            None => builder.binary(old.opcode().expect("chosen by its opcode"), lane[0], lane[1]),
        };
        if has_flag {
            vec![builder.field(result, 0), builder.field(result, 1)]
        } else {
            vec![result]
        }
    };
    let results = builder.each_lane(operands[0].ty().lanes(), &operands, one);
    if has_flag { builder.aggregate(old.ty(), &results) } else { results[0] }
}
