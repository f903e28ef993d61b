//! Recognizes the integer operations that can be too wide, and knows when they are.

use std::fmt;

use gpupasses_bridge::ir::{FastMath, Instruction, Opcode, Type, TypeKind, Value};

use super::Sign::{self, Signed, Unsigned};
use super::{WORD, convert, divide, fixed_point, funnel_shift, overflow};
use crate::emit::{Float, Int};
use crate::framework::context::Cx;
use crate::lowering::math::{Lowering, Op, Operation};
use crate::target::Target;
use crate::target::faults::Fault;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    Quotient(Sign),
    Remainder(Sign),
    ToFloat(Sign),
    FromFloat {
        sign: Sign,
        saturates: bool,
    },
    /// `llvm.lrint` and its kin: this rounding, then a conversion.
    Round(Op),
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

const INTRINSICS: &[(&str, Job)] = &[
    ("llvm.fptosi.sat", Job::FromFloat { sign: Signed, saturates: true }),
    ("llvm.fptoui.sat", Job::FromFloat { sign: Unsigned, saturates: true }),
    ("llvm.smul.with.overflow", Job::SignedProductOverflow),
    ("llvm.fshl", Job::FunnelShift { is_left: true }),
    ("llvm.fshr", Job::FunnelShift { is_left: false }),
    ("llvm.smul.fix", Job::FixedProduct { sign: Signed, saturates: false }),
    ("llvm.umul.fix", Job::FixedProduct { sign: Unsigned, saturates: false }),
    ("llvm.smul.fix.sat", Job::FixedProduct { sign: Signed, saturates: true }),
    ("llvm.umul.fix.sat", Job::FixedProduct { sign: Unsigned, saturates: true }),
    ("llvm.sdiv.fix", Job::FixedQuotient { sign: Signed, saturates: false }),
    ("llvm.udiv.fix", Job::FixedQuotient { sign: Unsigned, saturates: false }),
    ("llvm.sdiv.fix.sat", Job::FixedQuotient { sign: Signed, saturates: true }),
    ("llvm.udiv.fix.sat", Job::FixedQuotient { sign: Unsigned, saturates: true }),
];

impl Job {
    /// The job that `instruction` does, and its integer type, however narrow.
    pub fn of(instruction: Instruction) -> Option<(Self, Type)> {
        let job = match instruction.opcode()? {
            Opcode::SDiv => Self::Quotient(Signed),
            Opcode::UDiv => Self::Quotient(Unsigned),
            Opcode::SRem => Self::Remainder(Signed),
            Opcode::URem => Self::Remainder(Unsigned),
            Opcode::SIToFP => Self::ToFloat(Signed),
            Opcode::UIToFP => Self::ToFloat(Unsigned),
            Opcode::FPToSI => Self::FromFloat { sign: Signed, saturates: false },
            Opcode::FPToUI => Self::FromFloat { sign: Unsigned, saturates: false },
            _ => match Op::of(instruction) {
                Some(Op::Lrint | Op::Llrint) => Self::Round(Op::Rint),
                Some(Op::Lround | Op::Llround) => Self::Round(Op::Round),
                _ => {
                    let called = instruction.intrinsic()?;
                    INTRINSICS.iter().find(|(name, _)| *name == called)?.1
                }
            },
        };
        let (operand, result) = (instruction.operand(0).ty(), instruction.ty());
        let ty = match job {
            Self::ToFloat(_) => result.float_kind().and(Some(operand))?,
            Self::FromFloat { .. } | Self::Round(_) => operand.float_kind().and(Some(result))?,
            _ => operand,
        };
        (ty.kind() != TypeKind::ScalableVector).then_some((job, ty))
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
            // LLVM 18 crashes on these, and 19 miscompiles some odd widths.
            Self::FixedProduct { .. } => 2 * bits > WORD,
            _ if bits <= WORD => false,
            Self::Quotient(_) | Self::Remainder(_) => {
                // With `exact`, a power of two becomes a call of a missing helper.
                ty.lanes().is_some()
                    || instruction.is_exact_signed_division()
                    || !divide::suits_back_end(Int::new(cx.builder, instruction.operand(1)))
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
            Self::Quotient(sign) => divide::quotient(target, sign, int(0), int(1)).value,
            Self::Remainder(sign) => divide::remainder(target, sign, int(0), int(1)).value,
            Self::ToFloat(sign) => {
                convert::to_float(sign, int(0), result.float_kind().expect("a real type")).value
            }
            Self::FromFloat { sign, saturates } => {
                convert::from_float(sign, saturates, float(), width()).value
            }
            Self::Round(rounding) => {
                let operation = Operation::new(rounding, float().ty(), FastMath::NONE);
                let operation = operation.expect("a type that GPUs compute in");
                let lowering = Lowering::new(cx, target, operation);
                let rounded = lowering.call(rounding, &[float()]);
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
                fixed_point::quotient(target, sign, saturates, int(0), int(1), int(2)).value
            }
        };
        vec![only]
    }
}

impl fmt::Display for Job {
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
