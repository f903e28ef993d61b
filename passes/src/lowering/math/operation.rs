//! Recognizes an instruction as a row of the table.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use gpupasses_bridge::ir::{
    FastMath, FloatKind, Instruction, Intrinsic, Opcode, Type, TypeKind, Value,
};

use super::row::Part;
use super::table::Op;
use crate::target::Target;
use crate::target::math::{self as support, Support};

/// A math function at particular types.
#[derive(Clone, Copy)]
pub struct Operation<'c> {
    pub op: Op,
    pub kind: FloatKind,
    /// The type of the floating-point operands: a scalar or a vector of `kind`.
    pub ty: Type<'c>,
    /// The width of an integer result, or of the exponent of `ldexp`.
    pub int_bits: u32,
    pub flags: FastMath,
}

impl Op {
    /// Whether every back end compiles it right, so that no target need be looked at.
    pub fn is_always_native(self) -> bool {
        self.row().native == support::EVERYWHERE
    }

    /// The row of an intrinsic, given without its overload.
    pub fn for_intrinsic(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|op| op.row().intrinsic == Some(name))
    }

    /// The row for `frem` or for a call of a math intrinsic, whatever its types.
    pub fn of(instruction: Instruction) -> Option<Self> {
        static BY_INTRINSIC: LazyLock<BTreeMap<Intrinsic, Op>> = LazyLock::new(|| {
            let entry = |&op: &Op| Some((Intrinsic::named(op.row().intrinsic?)?, op));
            Op::ALL.iter().filter_map(entry).collect()
        });
        match Intrinsic::called_by(instruction.value()) {
            Some(intrinsic) => BY_INTRINSIC.get(&intrinsic).copied(),
            None => instruction.is(Opcode::FRem).then_some(Self::Fmod),
        }
    }
}

impl<'c> Operation<'c> {
    /// `op` on `ty`, if that is a type that GPUs compute in.
    pub fn new(op: Op, ty: Type<'c>, flags: FastMath) -> Option<Self> {
        let kind = ty.float_kind().filter(|_| ty.kind() != TypeKind::ScalableVector)?;
        let int_bits = if op.row().signature.results.contains(&Part::Long) { 64 } else { 32 };
        Some(Self { op, kind, ty, int_bits, flags })
    }

    pub fn of(instruction: Instruction<'c>) -> Option<Self> {
        let operation =
            Self::new(Op::of(instruction)?, instruction.operand(0).ty(), instruction.fast_math())?;
        let result = instruction.ty();
        let integer = match result.kind() {
            _ if operation.op == Op::Ldexp => instruction.operand(1).ty(),
            TypeKind::Struct => result.parts().pop()?,
            _ => result,
        };
        Some(Self { int_bits: integer.int_bits().unwrap_or(operation.int_bits), ..operation })
    }

    /// The operands of the instruction that this was recognized in.
    pub fn operands(self, instruction: Instruction<'c>) -> Vec<Value<'c>> {
        instruction.operands().take(self.op.row().signature.operands.len()).collect()
    }

    pub fn is_approximate(self) -> bool {
        self.flags.contains(FastMath::APPROXIMATE)
    }

    pub fn support(self, target: &Target) -> Support {
        let is_vector = self.ty.lanes().is_some();
        support::best(self.op.row().native, target, self.kind, is_vector, self.is_approximate())
    }

    pub fn scalar(self) -> Self {
        Self { ty: self.ty.scalar(), ..self }
    }

    pub fn with_kind(self, kind: FloatKind) -> Self {
        Self { kind, ty: self.ty.with_scalar(self.ty.context().float(kind)), ..self }
    }

    pub fn result_types(self) -> Vec<Type<'c>> {
        let integer = self.ty.with_scalar(self.ty.context().int(self.int_bits));
        let results = self.op.row().signature.results.iter();
        results.map(|&part| if part == Part::Real { self.ty } else { integer }).collect()
    }
}

/// As the user wrote it: `llvm.sin on <4 x float>`.
impl fmt::Display for Operation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let row = self.op.row();
        let name = if self.op == Op::Fmod { "frem" } else { row.intrinsic.unwrap_or(row.name) };
        write!(formatter, "{name} on {}", self.ty)
    }
}
