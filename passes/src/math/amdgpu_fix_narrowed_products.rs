//! `amdgpu-fix-narrowed-products`: AMDGPU folds a `float` product and its conversion to `half` into
//! one multiply-add. That adds +0, which turns a product of -0 into +0. On the first GFX9
//! processors it also flushes a subnormal `half`, in a function that flushes only `float`. There
//! it takes in the conversions from `half` too.
//!
//! A product gets -0 added instead, and still takes one instruction. The zero is behind a fence, or
//! LLVM would simplify the sum again. Anything else that may fold is kept from its conversion.
//!
//! ```llvm
//! %p = fmul float %x, %y
//! %r = fptrunc float %p to half
//! ; becomes
//! %zero = call float @llvm.arithmetic.fence.f32(float -0.0)
//! %p = call float @llvm.fma.f32(float %x, float %y, float %zero)
//! %r = fptrunc float %p to half
//! ```

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Value};
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format;

use crate::analysis::graph::closure;
use crate::analysis::math_operation::function_of;
use crate::emit::{Float, opaque};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::formats::format_of;
use crate::target::instructions::MixedMultiplyAdd::{self, Flushing, Fused};

register! {
    name: c"amdgpu-fix-narrowed-products",
    summary: "Keep the sign of zero and subnormal results when a product is converted to half",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    if cx.gpu != Gpu::Amdgpu {
        return false;
    }
    let mut changed = widen_divisions(cx);
    for function in cx.functions() {
        let target = cx.target(function);
        let conversions: Vec<_> =
            function.instructions().filter_map(|each| Some((each, narrows_to(each)?))).collect();
        for (conversion, to) in conversions {
            if let Some(mix) = target.mixed_multiply_add(to)
                && may_fold_wrongly(conversion, mix)
            {
                fix(cx, conversion, mix);
                changed = true;
            }
        }
        if target.mixed_multiply_add(Format::Half) == Some(Flushing) {
            let widened: Vec<_> = function.instructions().filter(is_foldable_widening).collect();
            changed |= !widened.is_empty();
            widened.into_iter().for_each(|old| {
                let widen = || Float::new(cx.builder, old.operand(0)).widened().value;
                cx.replace(old, cx.builder.before(old, || opaque::hide(cx.builder, widen())));
            });
        }
    }
    changed
}

/// The back end divides `half`s with that multiply-add. In `float`, the conversions can be hidden.
fn widen_divisions<'c>(cx: &Cx<'c>) -> bool {
    let is_flushed = |old: Instruction<'c>| {
        old.is(Opcode::FDiv)
            && format_of(old.ty()) == Some(Format::Half)
            && !old.fast_math().contains(FastMath::APPROXIMATE)
            && cx.target(old.function()).mixed_multiply_add(Format::Half) == Some(Flushing)
    };
    cx.rewrite(
        |old| is_flushed(old).then_some(()),
        |old, ()| {
            let [x, y] = [0, 1].map(|index| Float::new(cx.builder, old.operand(index)).widened());
            cx.builder.with_flags(old.fast_math(), || x / y).to(Format::Half).value
        },
    )
}

/// Whether a multiply-add could take the `half` that `instruction` converts to `float`.
fn is_foldable_widening(instruction: &Instruction) -> bool {
    let is_cast = |user: Value| user.is(Opcode::BitCast);
    let takes_bits = |user: Value| {
        is_cast(user) || (user.is(Opcode::ExtractElement) && user.users().into_iter().all(is_cast))
    };
    instruction.is(Opcode::FPExt)
        && format_of(instruction.operand(0).ty()) == Some(Format::Half)
        && format_of(instruction.ty()) == Some(Format::Single)
        && !instruction.operand(0).is_constant()
        && !instruction.users().into_iter().all(takes_bits)
}

/// The 16-bit format that `instruction` converts a `float` to.
fn narrows_to(instruction: Instruction) -> Option<Format> {
    let is_from_float = instruction.is(Opcode::FPTrunc)
        && format_of(instruction.operand(0).ty()) == Some(Format::Single);
    format_of(instruction.ty()).filter(|_| is_from_float && instruction.ty().has_fixed_size())
}

fn may_fold_wrongly(conversion: Instruction, mix: MixedMultiplyAdd) -> bool {
    let matters = |each: &Instruction| {
        mix == Flushing || !each.fast_math().contains(FastMath::NO_SIGNED_ZEROS)
    };
    let sources = closure([conversion.operand(0)], forwarded_operands);
    let mut sources = sources.into_iter().filter_map(Value::as_instruction).filter(matters);
    matters(&conversion) && sources.any(|source| may_be_selected_as(mix, source))
}

/// The operands that the back end's simplifications may put in the place of `value`, perhaps after
/// moving a sign into them.
fn forwarded_operands(value: Value) -> Vec<Value> {
    use Opcode::*;
    let Some(instruction) = value.as_instruction() else { return Vec::new() };
    let forwards = match instruction.opcode() {
        Some(FNeg | Freeze | BitCast | Select | Phi | FAdd | FSub) => true,
        Some(ExtractElement | InsertElement | ShuffleVector | ExtractValue | InsertValue) => true,
        _ => function_of(instruction) == Some(Function::Canonicalize),
    };
    // A sum goes away only if one term is a constant zero.
    let is_sum = instruction.is(FAdd) || instruction.is(FSub);
    let forwards = forwards && (!is_sum || instruction.operands().any(Value::is_constant));
    instruction.operands().filter(|_| forwards).collect()
}

fn may_be_selected_as(mix: MixedMultiplyAdd, source: Instruction) -> bool {
    let function = function_of(source);
    match (source.opcode(), function) {
        (Some(Opcode::FMul), _) => true,
        (Some(Opcode::FAdd | Opcode::FSub), _) => mix == Flushing,
        // An exact quotient ends in `v_div_fixup`, but a reciprocal or `!fpmath` makes it a product.
        (Some(Opcode::FDiv), _) => true,
        (_, Some(Function::Fma | Function::FmulAdd)) if mix == Fused => {
            source.operand(2).is_constant()
        }
        // The expansions of these end in a product, but never in one that is -0.
        (_, Some(_)) => mix == Flushing,
        _ => source.intrinsic().is_some_and(|name| name.starts_with("llvm.vector.reduce.fmul")),
    }
}

fn fix<'c>(cx: &Cx<'c>, conversion: Instruction<'c>, mix: MixedMultiplyAdd) {
    let (builder, source) = (cx.builder, conversion.operand(0));
    let product = source.as_instruction().filter(|source| source.is(Opcode::FMul));
    match product {
        Some(product) if mix == Fused && product.has_one_use() => {
            let fused = builder.before(product, || {
                let zero = opaque::fence(builder, product.ty().const_float(-0.0));
                let [x, y, zero] = [product.operand(0), product.operand(1), zero]
                    .map(|operand| Float::new(builder, operand));
                builder.with_flags(product.fast_math(), || x.fma(y, zero).value)
            });
            cx.replace(product, fused);
        }
        _ => {
            conversion.set_operand(0, builder.before(conversion, || opaque::hide(builder, source)))
        }
    }
}
