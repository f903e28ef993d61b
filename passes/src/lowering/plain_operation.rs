//! The plain operations that the constrained and the predicated intrinsics stand for.

use gpupasses_bridge::ir::{Builder, Call, FloatPredicate, Opcode, Value};

use crate::analysis::graph::distinct;
use crate::analysis::math_operation::function_named;

#[derive(Clone, Copy)]
pub enum PlainOperation {
    Binary(Opcode),
    Cast(Opcode),
    Compare(FloatPredicate),
    /// Overloaded on each distinct type of its result and operands.
    Math(&'static str),
    /// Overloaded on the type of its first operand alone.
    Bitwise(&'static str),
}

impl PlainOperation {
    /// The floating-point instruction or function of the catalogue called `name`: `fadd`, `sin`.
    pub fn named(name: &str) -> Option<Self> {
        use PlainOperation::*;
        Some(match name {
            "fadd" => Binary(Opcode::FAdd),
            "fsub" => Binary(Opcode::FSub),
            "fmul" => Binary(Opcode::FMul),
            "fdiv" => Binary(Opcode::FDiv),
            "frem" => Binary(Opcode::FRem),
            "fptosi" => Cast(Opcode::FPToSI),
            "fptoui" => Cast(Opcode::FPToUI),
            "sitofp" => Cast(Opcode::SIToFP),
            "uitofp" => Cast(Opcode::UIToFP),
            "fptrunc" => Cast(Opcode::FPTrunc),
            "fpext" => Cast(Opcode::FPExt),
            _ => Math(function_named(&format!("llvm.{name}"))?.row().intrinsic?),
        })
    }

    /// Builds it on `operands`, with the result type and the fast-math flags of `call`.
    pub fn emit_for<'c>(
        self,
        builder: Builder<'c>,
        call: Call<'c>,
        operands: &[Value<'c>],
    ) -> Value<'c> {
        builder.with_flags(call.fast_math(), || match self {
            Self::Binary(opcode) => builder.binary(opcode, operands[0], operands[1]),
            Self::Cast(opcode) => builder.cast(opcode, operands[0], call.ty()),
            Self::Compare(how) => builder.compare_floats(how, operands[0], operands[1]),
            Self::Math(name) => {
                let types = [call.ty()].into_iter().chain(operands.iter().map(|each| each.ty()));
                builder.intrinsic(name, &distinct(types), operands)
            }
            Self::Bitwise(name) => builder.intrinsic(name, &[operands[0].ty()], operands),
        })
    }
}
