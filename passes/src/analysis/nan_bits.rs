//! Finds the floating-point values whose exact bits a program can see. Arithmetic may return any
//! NaN for a NaN, so a value that only feeds arithmetic needs no particular sign or payload.

use std::collections::HashSet;

use gpupasses_bridge::ir::{Function, Instruction, Opcode, Value};
use gpupasses_routines::math;

use super::graph::{closure, distinct};
use super::math_operation::function_of;
use crate::target::intrinsics::is_nvvm_arithmetic;

/// What an instruction does with the bits of an operand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// It treats all NaNs alike.
    Computes,
    /// They become bits of its result.
    Forwards,
    /// It stores them, casts them or hands them to other code.
    Exposes,
}

fn use_by(user: Instruction, index: usize) -> Use {
    use Opcode::*;
    match (user.opcode(), function_of(user)) {
        (Some(FAdd | FSub | FMul | FDiv | FCmp), _)
        | (Some(FPExt | FPTrunc | FPToSI | FPToUI | SIToFP | UIToFP), _) => Use::Computes,
        (Some(FNeg | Phi | Select | Freeze | ExtractValue | InsertValue), _)
        | (Some(ExtractElement | InsertElement | ShuffleVector), _)
        | (_, Some(math::Function::Fabs)) => Use::Forwards,
        (_, Some(math::Function::Copysign)) if index == 0 => Use::Forwards,
        // The sign of a NaN becomes that of a number.
        (_, Some(math::Function::Copysign)) => Use::Exposes,
        (_, Some(_)) => Use::Computes,
        _ if is_arithmetic_call(user) => Use::Computes,
        _ => Use::Exposes,
    }
}

fn is_arithmetic_call(instruction: Instruction) -> bool {
    const PREFIXES: &[&str] = &["llvm.fptosi.sat", "llvm.fptoui.sat", "llvm.vector.reduce.f"];
    let is_generic = |name: &str| PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    // Such as `ex2.approx.f32 $0, $1;`.
    let is_approximation = |text: String| {
        let mnemonic = text.split_whitespace().next().unwrap_or_default();
        mnemonic.contains(".approx.") && text.matches(';').count() <= 1
    };
    let assembly = instruction.as_call().and_then(|call| call.called_value().as_assembly());
    instruction.intrinsic().is_some_and(|name| is_generic(name) || is_nvvm_arithmetic(name))
        || assembly.is_some_and(|assembly| is_approximation(assembly.text()))
}

/// Whether `value` is a result of arithmetic, which as a NaN has no particular bits.
pub fn is_computed(value: Value) -> bool {
    // libdevice's private functions, which stay calls.
    let is_libdevice =
        |callee: Function| callee.is_local() && callee.name().starts_with("__internal_");
    value.as_instruction().is_some_and(|each| use_by(each, 0) == Use::Computes)
        || value.as_call().and_then(|call| call.callee()).is_some_and(is_libdevice)
}

pub struct VisibleBits<'c>(HashSet<Value<'c>>);

impl<'c> VisibleBits<'c> {
    pub fn of(function: Function<'c>) -> Self {
        let operands = |user: Instruction<'c>, wanted: Use| {
            let is_wanted = move |&(index, operand): &(usize, Value)| {
                let is_real = operand.ty().contains(|part| part.float_kind().is_some());
                is_real && use_by(user, index) == wanted
            };
            user.operands().enumerate().filter(is_wanted).map(|(_, operand)| operand)
        };
        let exposed = function.instructions().flat_map(|user| operands(user, Use::Exposes));
        let forwarded = |value: Value<'c>| {
            value.as_instruction().into_iter().flat_map(|user| operands(user, Use::Forwards))
        };
        Self(closure(exposed, forwarded).into_iter().collect())
    }

    /// The uses through which the bits of `value` can be seen, as user and operand number.
    pub fn uses(&self, value: Value<'c>) -> Vec<(Instruction<'c>, u32)> {
        let users = distinct(value.users());
        let uses = users.into_iter().filter_map(Value::as_instruction).flat_map(|user| {
            let is_visible = move |index| match use_by(user, index) {
                Use::Computes => false,
                Use::Forwards => self.0.contains(&user.value()),
                Use::Exposes => true,
            };
            let operands = user.operands().enumerate();
            let visible = operands.filter(move |&(index, each)| each == value && is_visible(index));
            visible.map(move |(index, _)| (user, index as u32))
        });
        uses.collect()
    }
}
