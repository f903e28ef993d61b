//! `gpu-promote-bfloat`: GPUs compute `bfloat` in `float`, and a back end with
//! [`Fault::BFloatConversion`] cannot convert `float` to `bfloat`. AMDGPU truncates where it should
//! round, and NVPTX emits instructions that only sm_80 and later have. This pass does the
//! promotion itself, and converts with integer instructions.
//!
//! ```llvm
//! %r = fpext bfloat %x to float
//! ; becomes
//! %0 = bitcast bfloat %x to i16
//! %1 = zext i16 %0 to i32
//! %2 = shl i32 %1, 16
//! %r = bitcast i32 %2 to float
//! ```

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Type, TypeKind, Value};
use gpupasses_routines::conversion::{from_bfloat, int_to_odd_single, to_bfloat};
use gpupasses_routines::integer::Sign;
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format::{BFloat, Double, Single};
use gpupasses_routines::numbers::Machine;

use crate::analysis::math_operation::Operation;
use crate::emit::{Float, Int, Ir};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"gpu-promote-bfloat",
    summary: "Compute bfloat in float, where the back end cannot convert between the two",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn is_bfloat(ty: Type) -> bool {
    format_of(ty) == Some(BFloat) && ty.kind() != TypeKind::ScalableVector
}

fn run<'c>(cx: &Cx<'c>) -> bool {
    if !cx.gpu.has(Fault::BFloatConversion) && !cx.gpu.has(Fault::FlushedWidening) {
        return false;
    }
    let is_affected = |instruction: Instruction<'c>| {
        let operand = instruction.operands().next();
        (is_bfloat(instruction.ty()) || operand.is_some_and(|operand| is_bfloat(operand.ty())))
            && !cx.target(instruction.function()).converts_bfloat()
    };
    let expanded = cx.gpu == Gpu::Amdgpu
        && cx.rewrite(
            |old| (is_atomic_arithmetic(old) && is_affected(old)).then_some(()),
            |old, ()| expand_atomic(cx, old),
        );
    let promoted = cx.rewrite(
        |old| (is_affected(old) && computes(old)).then_some(()),
        |old, ()| promote(cx, old),
    );
    let is_conversion = |old: Instruction| old.is(Opcode::FPExt) || old.is(Opcode::FPTrunc);
    let widens_wrongly = |old: Instruction<'c>| {
        is_bfloat(old.operand(0).ty())
            && format_of(old.ty()) == Some(Double)
            && !cx.target(old.function()).converts_bfloat_and_double()
    };
    let is_faulty = |old| (is_affected(old) || widens_wrongly(old)) && has_gpu_types(old);
    expanded
        | promoted
        | cx.rewrite(
            |old| (is_conversion(old) && is_faulty(old)).then_some(()),
            |old, ()| convert(cx, old),
        )
}

fn is_atomic_arithmetic(instruction: Instruction) -> bool {
    let adds = matches!(instruction.atomic_operation().as_deref(), Some("fadd" | "fsub"));
    adds && instruction.ty().lanes().is_none()
}

/// The loop that the back end would write, so that the sum in it can be promoted.
fn expand_atomic<'c>(cx: &Cx<'c>, atomic: Instruction<'c>) -> Value<'c> {
    let builder = cx.builder;
    let as_bfloat = |bits: Int<'c>| builder.cast(Opcode::BitCast, bits.value, atomic.ty());
    as_bfloat(Ir::from(builder).repeat(Int::constant(builder, 16, 0), |guess| {
        let new = Float::new(builder, builder.atomic_update(atomic, as_bfloat(guess))).to_bits();
        let found =
            Int::new(builder, builder.compare_exchange_like(atomic, guess.value, new.value));
        (found, found.ne(guess))
    }))
}

/// Whether both sides of a conversion are types that GPUs have.
fn has_gpu_types(conversion: Instruction) -> bool {
    conversion.ty().float_kind().is_some() && conversion.operand(0).ty().float_kind().is_some()
}

/// Whether the back end would do it in `float`.
fn computes(instruction: Instruction) -> bool {
    use Opcode::{FAdd, FCmp, FDiv, FMul, FPToSI, FPToUI, FSub, SIToFP, UIToFP};
    match instruction.opcode() {
        Some(FAdd | FSub | FMul | FDiv | FCmp | FPToSI | FPToUI) => true,
        Some(SIToFP | UIToFP) => instruction.operand(0).ty().int_bits() <= Some(64),
        _ if saturating_conversion(instruction).is_some() => true,
        // Like `fneg`, these two must keep a NaN's bits.
        _ => Operation::of(instruction)
            .is_some_and(|math| !matches!(math.function, Function::Fabs | Function::Copysign)),
    }
}

fn saturating_conversion(instruction: Instruction) -> Option<&'static str> {
    instruction.intrinsic().filter(|name| matches!(*name, "llvm.fptosi.sat" | "llvm.fptoui.sat"))
}

/// The same operation on `float`, between plain conversions.
fn promote<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Value<'c> {
    let builder = cx.builder;
    if let Some(operation) = Operation::of(old) {
        return Lowering::new(cx, &cx.target(old.function()), operation).emit_widened_for(old);
    }
    let wide = |index| Float::new(builder, old.operand(index)).to(Single).value;
    if let Some(name) = saturating_conversion(old) {
        let x = wide(0);
        return builder.intrinsic(name, &[old.ty(), x.ty()], &[x]);
    }
    builder.with_flags(old.fast_math(), || match old.opcode().expect("chosen by its opcode") {
        Opcode::FCmp => builder.compare_floats_like(old, wide(0), wide(1)),
        opcode @ (Opcode::FPToSI | Opcode::FPToUI) => builder.cast(opcode, wide(0), old.ty()),
        opcode @ (Opcode::SIToFP | Opcode::UIToFP) => {
            let sign = if opcode == Opcode::SIToFP { Sign::Signed } else { Sign::Unsigned };
            let number = Int::new(builder, old.operand(0));
            int_to_odd_single(sign, sign.resize(number, number.width().max(32))).to(BFloat).value
        }
        opcode => Float::new(builder, builder.binary(opcode, wide(0), wide(1))).to(BFloat).value,
    })
}

fn convert<'c>(cx: &Cx<'c>, old: Instruction<'c>) -> Value<'c> {
    let x = Float::new(cx.builder, old.operand(0));
    cx.builder.with_flags(FastMath::NONE, || match Float::new(cx.builder, old.value()).format() {
        BFloat => to_bfloat(x).value,
        wide => from_bfloat(x, wide).value,
    })
}
