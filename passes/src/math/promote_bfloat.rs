//! `gpu-promote-bfloat`: GPUs compute `bfloat` in `float`, and LLVM 18 cannot get back. AMDGPU
//! truncates where it should round, and NVPTX emits instructions that only sm_80 and later have.
//! This pass does the promotion itself, and converts with integer instructions.
//!
//! ```llvm
//! %r = fpext bfloat %x to float
//! ; becomes
//! %0 = bitcast bfloat %x to i16
//! %1 = zext i16 %0 to i32
//! %2 = shl i32 %1, 16
//! %r = bitcast i32 %2 to float
//! ```

use gpupasses_bridge::ir::FloatKind::{BFloat, Double, Float as Single};
use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Type, TypeKind, Value};

use crate::emit::{Float, Int};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::math::{Lowering, Operation};
use crate::target::Target;
use crate::target::faults::Fault;

register! {
    name: c"gpu-promote-bfloat",
    summary: "Compute bfloat in float, where the back end cannot convert between the two",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const FIRST_SM_WITH_BFLOAT: u32 = 80;

fn is_bfloat(ty: Type) -> bool {
    ty.float_kind() == Some(BFloat) && ty.kind() != TypeKind::ScalableVector
}

fn run(cx: &Cx) -> bool {
    if !cx.gpu.has(Fault::BFloatConversion) {
        return false;
    }
    let is_affected = |instruction: Instruction| {
        let operand = instruction.operands().next();
        (is_bfloat(instruction.ty()) || operand.is_some_and(|operand| is_bfloat(operand.ty())))
            && Target::of(cx.gpu, instruction.function()).sm() < FIRST_SM_WITH_BFLOAT
    };
    let promoted = cx.rewrite(
        |old| (is_affected(old) && computes(old)).then_some(()),
        |old, ()| promote(cx, old),
    );
    let is_conversion = |old: Instruction| old.is(Opcode::FPExt) || old.is(Opcode::FPTrunc);
    promoted
        | cx.rewrite(
            |old| (is_conversion(old) && is_affected(old) && fits(old)).then_some(()),
            |old, ()| convert(cx, old),
        )
}

/// Whether both sides of a conversion are types that GPUs have.
fn fits(conversion: Instruction) -> bool {
    conversion.ty().float_kind().is_some() && conversion.operand(0).ty().float_kind().is_some()
}

/// Whether the back end would do it in `float`.
fn computes(instruction: Instruction) -> bool {
    use Opcode::{FAdd, FCmp, FDiv, FMul, FNeg, FPToSI, FPToUI, FSub, SIToFP, UIToFP};
    match instruction.opcode() {
        Some(FNeg | FAdd | FSub | FMul | FDiv | FCmp | FPToSI | FPToUI) => true,
        Some(SIToFP | UIToFP) => instruction.operand(0).ty().int_bits() <= Some(64),
        _ => Operation::of(instruction).is_some(),
    }
}

/// The same operation on `float`, between plain conversions.
fn promote<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Value<'c> {
    let builder = cx.builder;
    if let Some(operation) = Operation::of(old) {
        return Lowering::new(cx, &cx.target(old.function()), operation).emit_widened_for(old);
    }
    let wide = |index| Float::new(builder, old.operand(index)).to(Single).value;
    builder.with_flags(old.fast_math(), || match old.opcode().expect("chosen by its opcode") {
        Opcode::FNeg => (-Float::new(builder, wide(0))).to(BFloat).value,
        Opcode::FCmp => builder.compare_floats_like(old, wide(0), wide(1)),
        opcode @ (Opcode::FPToSI | Opcode::FPToUI) => builder.cast(opcode, wide(0), old.ty()),
        opcode @ (Opcode::SIToFP | Opcode::UIToFP) => {
            let number = Int::new(builder, old.operand(0));
            to_odd_double(number, opcode == Opcode::SIToFP).to(BFloat).value
        }
        opcode => Float::new(builder, builder.binary(opcode, wide(0), wide(1))).to(BFloat).value,
    })
}

/// `number` as a `double`, inexact only with an odd last bit, so that it still rounds right.
fn to_odd_double(number: Int, is_signed: bool) -> Float {
    const DROPPED: i64 = 0x7ff;
    let number = if is_signed { number.resize_signed(64) } else { number.resize_unsigned(64) };
    let is_exact = if is_signed { number.magnitude() } else { number }.ult(1_i64 << 53);
    let odd = is_exact.select(number, (number | ((number & DROPPED) + DROPPED)) & !DROPPED);
    if is_signed { odd.signed_to(Double) } else { odd.unsigned_to(Double) }
}

fn convert<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Value<'c> {
    let (x, wanted) =
        (Float::new(cx.builder, old.operand(0)), Float::new(cx.builder, old.value()).kind());
    cx.builder.with_flags(FastMath::NONE, || {
        if wanted != BFloat {
            return (x.to_bits().resize_unsigned(32) << 16).as_float(Single).to(wanted).value;
        }
        let bits = if x.kind() == Double { to_odd_single(x) } else { x.to_bits() };
        let to_nearest_even = bits + 0x7fff + ((bits >> 16) & 1);
        let rounded = x.is_nan().select(bits | 0x40_0000, to_nearest_even);
        (rounded >> 16).resize_unsigned(16).as_float(BFloat).value
    })
}

/// The bits of `x` as a `float`, rounded to the odd neighbour where it is inexact.
fn to_odd_single(x: Float) -> Int {
    let nearest = x.to(Single);
    let (bits, back) = (nearest.to_bits(), nearest.to(Double));
    let toward_zero = back.abs().gt(x.abs()).select(bits - 1, bits);
    back.eq(x).select(bits, toward_zero | 1)
}
