//! Recognizes the integer operations that can be too wide for a back end, and lowers them.

use std::fmt;

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Type, TypeKind, Value};
use gpupasses_routines::integer::Sign::{self, Signed, Unsigned};
use gpupasses_routines::integer::{WORD, convert, divide, fixed_point, funnel_shift, overflow};
use gpupasses_routines::math::Function;

use super::math::Lowering;
use crate::analysis::math_operation::{Operation, function_of};
use crate::emit::{Float, Int, supplied};
use crate::framework::context::Cx;
use crate::target::Target;
use crate::target::faults::Fault;
use crate::target::formats::format_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WideOperation {
    Quotient(Sign),
    Remainder(Sign),
    ToFloat(Sign),
    FromFloat {
        sign: Sign,
        saturates: bool,
    },
    /// `llvm.lrint` and its kin: this rounding, then a conversion.
    Round(Function),
    SignedProductOverflow,
    FunnelShift {
        is_left: bool,
    },
    FixedProduct {
        sign: Sign,
        saturates: bool,
    },
    FixedQuotient {
        sign: Sign,
        saturates: bool,
    },
}

const INTRINSICS: &[(&str, WideOperation)] = &[
    ("llvm.fptosi.sat", WideOperation::FromFloat { sign: Signed, saturates: true }),
    ("llvm.fptoui.sat", WideOperation::FromFloat { sign: Unsigned, saturates: true }),
    ("llvm.smul.with.overflow", WideOperation::SignedProductOverflow),
    ("llvm.fshl", WideOperation::FunnelShift { is_left: true }),
    ("llvm.fshr", WideOperation::FunnelShift { is_left: false }),
    ("llvm.smul.fix", WideOperation::FixedProduct { sign: Signed, saturates: false }),
    ("llvm.umul.fix", WideOperation::FixedProduct { sign: Unsigned, saturates: false }),
    ("llvm.smul.fix.sat", WideOperation::FixedProduct { sign: Signed, saturates: true }),
    ("llvm.umul.fix.sat", WideOperation::FixedProduct { sign: Unsigned, saturates: true }),
    ("llvm.sdiv.fix", WideOperation::FixedQuotient { sign: Signed, saturates: false }),
    ("llvm.udiv.fix", WideOperation::FixedQuotient { sign: Unsigned, saturates: false }),
    ("llvm.sdiv.fix.sat", WideOperation::FixedQuotient { sign: Signed, saturates: true }),
    ("llvm.udiv.fix.sat", WideOperation::FixedQuotient { sign: Unsigned, saturates: true }),
];

impl WideOperation {
    /// The operation of `instruction`, and its integer type, however narrow.
    pub fn of(instruction: Instruction) -> Option<(Self, Type)> {
        let operation = match instruction.opcode()? {
            Opcode::SDiv => Self::Quotient(Signed),
            Opcode::UDiv => Self::Quotient(Unsigned),
            Opcode::SRem => Self::Remainder(Signed),
            Opcode::URem => Self::Remainder(Unsigned),
            Opcode::SIToFP => Self::ToFloat(Signed),
            Opcode::UIToFP => Self::ToFloat(Unsigned),
            Opcode::FPToSI => Self::FromFloat { sign: Signed, saturates: false },
            Opcode::FPToUI => Self::FromFloat { sign: Unsigned, saturates: false },
            _ => match function_of(instruction) {
                Some(Function::Lrint | Function::Llrint) => Self::Round(Function::Rint),
                Some(Function::Lround | Function::Llround) => Self::Round(Function::Round),
                _ => {
                    let called = instruction.intrinsic()?;
                    INTRINSICS.iter().find(|(name, _)| *name == called)?.1
                }
            },
        };
        let (operand, result) = (instruction.operand(0).ty(), instruction.ty());
        let ty = match operation {
            Self::ToFloat(_) => result.float_kind().and(Some(operand))?,
            Self::FromFloat { .. } | Self::Round(_) => operand.float_kind().and(Some(result))?,
            _ => operand,
        };
        (ty.kind() != TypeKind::ScalableVector).then_some((operation, ty))
    }

    /// Whether the back end would crash on `instruction`, misround it or be needlessly slow.
    pub fn needs_expansion<'c>(
        self,
        cx: &Cx<'c>,
        instruction: Instruction<'c>,
        ty: Type<'c>,
    ) -> bool {
        let bits = ty.int_bits().unwrap_or_default();
        match self {
            // Narrow ones fail too, on a combined division and remainder.
            Self::FixedQuotient { .. } => true,
            // Older back ends crash on these, or miscompile some odd widths.
            Self::FixedProduct { .. } => 2 * bits > WORD,
            _ if bits <= WORD => false,
            Self::Quotient(_) | Self::Remainder(_) => {
                // With `exact`, a power of two becomes a call of a missing helper.
                ty.lanes().is_some()
                    || instruction.is_exact_signed_division()
                    || !suits_back_end(Int::new(cx.builder, instruction.operand(1)))
            }
            Self::ToFloat(_) | Self::FromFloat { .. } | Self::Round(_) => true,
            Self::SignedProductOverflow => cx.gpu.has(Fault::SignedProductOverflow),
            Self::FunnelShift { .. } => !bits.is_power_of_two(),
        }
    }

    /// Builds the results for scalar `operands`. The first has the type `result`.
    pub fn emit<'c>(
        self,
        cx: &Cx<'c>,
        target: &Target,
        operands: &[Value<'c>],
        result: Type<'c>,
    ) -> Vec<Value<'c>> {
        let builder = cx.builder;
        let width = || result.int_bits().expect("an integer type");
        let int = |index: usize| Int::new(builder, operands[index]);
        let float = || Float::new(builder, operands[0]);
        let only = match self {
            Self::Quotient(_) | Self::Remainder(_) => division(target, self, int(0), int(1)).value,
            Self::ToFloat(sign) => {
                convert::to_float(sign, int(0), format_of(result).expect("a real type")).value
            }
            Self::FromFloat { sign, saturates } => {
                convert::from_float(sign, saturates, float(), width()).value
            }
            Self::Round(rounding) => {
                let operation = Operation::new(rounding, operands[0].ty(), FastMath::NONE);
                let operation = operation.expect("a type that GPUs compute in");
                let rounded = Float::new(
                    builder,
                    Lowering::new(cx, target, operation).emit(&operands[..1])[0],
                );
                convert::from_float(Signed, false, rounded, width()).value
            }
            Self::SignedProductOverflow => {
                let (product, overflows) = overflow::signed_product(int(0), int(1));
                return vec![product.value, overflows.value];
            }
            Self::FunnelShift { is_left } => {
                funnel_shift::shift(is_left, int(0), int(1), int(2)).value
            }
            Self::FixedProduct { sign, saturates } => {
                fixed_point::product(sign, saturates, int(0), int(1), int(2)).value
            }
            Self::FixedQuotient { sign, saturates } => {
                let divide = |n, d| division(target, Self::Quotient(sign), n, d);
                fixed_point::quotient(sign, saturates, int(0), int(1), int(2), divide).value
            }
        };
        vec![only]
    }
}

/// Whether the back end's division by the scalar `divisor` is to be kept: its instruction for a
/// word, its shifts for a power of two, and its loop beyond the width that our routine has.
fn suits_back_end(divisor: Int) -> bool {
    let is_number = divisor.value.is_constant() && divisor.value.opcode().is_none();
    !(WORD + 1..=divide::BITS).contains(&divisor.width())
        || (is_number && (divisor & (divisor - 1)).value.is_zero())
}

/// A quotient or a remainder, by the back end or by a call of our routine.
fn division<'c>(target: &Target, operation: WideOperation, n: Int<'c>, d: Int<'c>) -> Int<'c> {
    let (sign, opcode, name) = match operation {
        WideOperation::Quotient(Signed) => (Signed, Opcode::SDiv, "signed_quotient"),
        WideOperation::Quotient(Unsigned) => (Unsigned, Opcode::UDiv, "unsigned_quotient"),
        WideOperation::Remainder(Signed) => (Signed, Opcode::SRem, "signed_remainder"),
        WideOperation::Remainder(Unsigned) => (Unsigned, Opcode::URem, "unsigned_remainder"),
        _ => unreachable!("only divisions are passed"),
    };
    let builder = n.machine.builder;
    if suits_back_end(d) {
        return Int::new(builder, builder.binary(opcode, n.value, d.value));
    }
    let arguments = [n, d].map(|operand| sign.resize(operand, divide::BITS).value);
    let ty = arguments[0].ty();
    let name = format!("{name}_{ty}");
    let routine = supplied::routine(builder, target, &name, ty.function(&[ty, ty]), |parameters| {
        let (n, d) = (Int::new(builder, parameters[0]).frozen(), Int::new(builder, parameters[1]));
        let (quotient, remainder) = divide::divide(sign, n, d);
        if operation == WideOperation::Quotient(sign) { quotient.value } else { remainder.value }
    });
    Int::new(builder, builder.call(routine, &arguments).value()).resize_unsigned(n.width())
}

impl fmt::Display for WideOperation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Quotient(_) | Self::FixedQuotient { .. } => "a division",
            Self::Remainder(_) => "a remainder",
            Self::ToFloat(_) | Self::FromFloat { .. } | Self::Round(_) => "a conversion",
            Self::SignedProductOverflow | Self::FixedProduct { .. } => "a multiplication",
            Self::FunnelShift { .. } => "a funnel shift",
        })
    }
}
