//! `gpu-fix-sign-operations`: `fneg`, `llvm.fabs` and `llvm.copysign` change the sign bit and no
//! other. PTX's `neg` and `abs` are arithmetic: they replace a NaN by another, and may flush a
//! subnormal number. So is the packed addition by which AMDGPU negates a pair of `float`s. Where the
//! bits can be seen, this pass uses integer instructions. Arithmetic keeps the original, which costs
//! nothing there.
//!
//! ```llvm
//! %r = fneg float %x
//! store float %r, ptr %p
//! ; becomes, with a %sign of 0x80000000 that LLVM cannot recognize and turn back
//! %0 = bitcast float %x to i32
//! %1 = xor i32 %0, %sign
//! %r = bitcast i32 %1 to float
//! store float %r, ptr %p
//! ```

use gpupasses_bridge::ir::{Builder, FastMath, Instruction, Opcode, Value};
use gpupasses_routines::math::Function;
use gpupasses_routines::numbers::Format;

use crate::analysis::math_operation::function_of;
use crate::analysis::nan_bits::{VisibleBits, is_computed};
use crate::emit::{Float, Int, opaque};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Target;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

register! {
    name: c"gpu-fix-sign-operations",
    summary: "Keep the bits of a NaN through fneg, fabs and copysign, where they can be seen",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Flip,
    Clear,
    Set,
    /// To the sign of the second operand.
    Copy,
}

#[derive(Clone, Copy)]
struct SignOperation<'c> {
    change: Change,
    /// The instruction whose first operand is changed.
    reader: Instruction<'c>,
    format: Format,
}

fn run(cx: &Cx) -> bool {
    let mut changed = false;
    for function in cx.functions() {
        let target = cx.target(function);
        let found: Vec<_> = function
            .instructions()
            .filter_map(|old| Some((old, faulty_operation(&target, old)?)))
            .collect();
        if found.is_empty() {
            continue;
        }
        let visible = VisibleBits::of(function);
        for (old, operation) in found {
            // Arithmetic would notice a `half` that is flushed.
            let replaces_all =
                operation.format == Format::Half && target.flushes_arithmetic_wrongly(Format::Half);
            let uses = visible.uses(old.value());
            if !replaces_all && (uses.is_empty() || negates_unseen_result(&visible, old, operation))
            {
                continue;
            }
            let new = cx.builder.before(old, || on_bits(cx.builder, operation));
            uses.into_iter().for_each(|(user, index)| user.set_operand(index, new));
            if replaces_all || !old.is_used() {
                cx.replace(old, new);
            }
            changed = true;
        }
    }
    changed
}

fn faulty_operation<'c>(target: &Target, old: Instruction<'c>) -> Option<SignOperation<'c>> {
    let (change, reader) = match (old.opcode()?, function_of(old)) {
        (Opcode::FNeg, _) => (Change::Flip, old),
        (_, Some(Function::Fabs)) => (Change::Clear, old),
        (_, Some(Function::Copysign)) => (Change::Copy, old),
        (Opcode::BitCast, _) if target.gpu.has(Fault::SignMaskAsArithmetic) => sign_mask(old)?,
        _ => return None,
    };
    let format = format_of(old.ty()).filter(|_| old.ty().has_fixed_size())?;
    let has_nothing_to_lose = old.fast_math().contains(FastMath::NO_NANS) && !target.flushes_f32();
    let negates_wrongly = target.negates_by_arithmetic(format, old.ty().lanes().is_some());
    let is_arithmetic = match change {
        Change::Flip | Change::Set => negates_wrongly,
        Change::Clear => target.clears_sign_by_arithmetic(),
        // With a constant sign, every back end simplifies `llvm.copysign` to the other two.
        Change::Copy if old.operand(1).is_constant() => negates_wrongly,
        Change::Copy => target.copies_sign_by_arithmetic(format),
    };
    (is_arithmetic && !has_nothing_to_lose).then_some(SignOperation { change, reader, format })
}

/// Recognizes the cast that ends a sign operation written with integers, and finds the first cast.
fn sign_mask(cast: Instruction) -> Option<(Change, Instruction)> {
    let bits = format_of(cast.ty())?.bits();
    let logic = cast.operand(0).as_instruction()?;
    let (change, mask) = match logic.opcode()? {
        Opcode::Xor => (Change::Flip, -1_i64 << (bits - 1)),
        Opcode::Or => (Change::Set, -1 << (bits - 1)),
        Opcode::And => (Change::Clear, !(-1 << (bits - 1))),
        _ => return None,
    };
    let operands = [logic.operand(0), logic.operand(1)];
    let reader = operands.into_iter().find(|operand| operand.is(Opcode::BitCast))?;
    (logic.ty().int_bits() == Some(bits)
        && operands.contains(&logic.ty().const_int(mask.into()))
        && reader.operand(0).ty() == cast.ty())
    .then_some((change, reader.as_instruction()?))
}

/// A NaN that arithmetic returns has either sign, so its negation may have too, unless both can be
/// seen. A `select` between the two shows only one.
fn negates_unseen_result<'c>(
    visible: &VisibleBits<'c>,
    old: Instruction<'c>,
    operation: SignOperation<'c>,
) -> bool {
    let x = operation.reader.operand(0);
    let shows_one = |user: Instruction<'c>| {
        user == old || (user.is(Opcode::Select) && user.operands().any(|each| each == old.value()))
    };
    operation.change == Change::Flip
        && is_computed(x)
        && visible.uses(x).into_iter().all(|(user, _)| shows_one(user))
}

fn on_bits<'c>(builder: Builder<'c>, operation: SignOperation<'c>) -> Value<'c> {
    let SignOperation { change, reader, format } = operation;
    let bits = |index| Float::new(builder, reader.operand(index)).to_bits();
    let mut sign = opaque::sign_bit(builder, format);
    if let Some(lanes) = reader.operand(0).ty().lanes() {
        sign = Int::new(builder, builder.vector(&vec![sign.value; lanes as usize]));
    }
    let changed = match change {
        Change::Flip => bits(0) ^ sign,
        Change::Clear => bits(0) & !sign,
        Change::Set => bits(0) | sign,
        Change::Copy => (bits(0) & !sign) | (bits(1) & sign),
    };
    changed.as_float(format).value
}
