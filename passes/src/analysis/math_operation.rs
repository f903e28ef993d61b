//! Recognizes an instruction as a function of the catalogue.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use gpupasses_bridge::ir::{FastMath, Instruction, Intrinsic, Opcode, Type, TypeKind, Value};
use gpupasses_routines::math::{Function, Part, Types};
use gpupasses_routines::numbers::Format;

use crate::target::Target;
use crate::target::formats::{float_type, format_of};
use crate::target::math::Support;

/// A math function at particular types.
#[derive(Clone, Copy)]
pub struct Operation<'c> {
    pub function: Function,
    pub format: Format,
    /// The type of the floating-point operands: a scalar or a vector of `format`.
    pub ty: Type<'c>,
    /// The width of an integer result, or of the exponent of `ldexp`.
    pub int_bits: u32,
    /// Whether it is an `ldexp` of a vector by one scalar exponent.
    pub shares_exponent: bool,
    pub flags: FastMath,
}

/// The function of an intrinsic, given without its overload.
pub fn function_named(intrinsic: &str) -> Option<Function> {
    Function::ALL.iter().copied().find(|function| function.row().intrinsic == Some(intrinsic))
}

/// The function of an `frem` or of a call of a math intrinsic, whatever its types.
pub fn function_of(instruction: Instruction) -> Option<Function> {
    static BY_INTRINSIC: LazyLock<BTreeMap<Intrinsic, Function>> = LazyLock::new(|| {
        let entry =
            |&function: &Function| Some((Intrinsic::named(function.row().intrinsic?)?, function));
        Function::ALL.iter().filter_map(entry).collect()
    });
    match Intrinsic::called_by(instruction.value()) {
        Some(intrinsic) => BY_INTRINSIC.get(&intrinsic).copied(),
        None => instruction.is(Opcode::FRem).then_some(Function::Fmod),
    }
}

/// Whether the results and the vector operands of an element-wise operation have as many lanes as
/// its first operand. LLVM's verifier does not check that where the types are overloaded separately.
pub fn lanes_agree(instruction: Instruction) -> bool {
    let (lanes, result) = (instruction.operand(0).ty().lanes(), instruction.ty());
    let results = if result.kind() == TypeKind::Struct { result.parts() } else { vec![result] };
    let mut vector_operands = instruction.operands().filter_map(|operand| operand.ty().lanes());
    results.iter().all(|ty| ty.lanes() == lanes) && vector_operands.all(|own| Some(own) == lanes)
}

impl<'c> Operation<'c> {
    /// `function` on `ty`, if that is a type that GPUs compute in.
    pub fn new(function: Function, ty: Type<'c>, flags: FastMath) -> Option<Self> {
        let format = format_of(ty).filter(|_| ty.kind() != TypeKind::ScalableVector)?;
        let int_bits = Types::in_c(function, format).int_bits;
        Some(Self { function, format, ty, int_bits, shares_exponent: false, flags })
    }

    pub fn of(instruction: Instruction<'c>) -> Option<Self> {
        let function = function_of(instruction)?;
        let operation = Self::new(function, instruction.operand(0).ty(), instruction.fast_math())?;
        let result = instruction.ty();
        let integer = match result.kind() {
            _ if function == Function::Ldexp => instruction.operand(1).ty(),
            TypeKind::Struct => result.parts().pop()?,
            _ => result,
        };
        let has_integer =
            matches!(function, Function::Ldexp | Function::Powi) || integer != operation.ty;
        if has_integer && !lanes_agree(instruction) {
            return None;
        }
        Some(Self {
            int_bits: integer.int_bits().unwrap_or(operation.int_bits),
            shares_exponent: integer.lanes() != operation.ty.lanes(),
            ..operation
        })
    }

    /// The operands of the instruction that this was recognized in.
    pub fn operands(self, instruction: Instruction<'c>) -> Vec<Value<'c>> {
        instruction.operands().take(self.function.row().signature.operands.len()).collect()
    }

    pub fn is_approximate(self) -> bool {
        self.flags.contains(FastMath::APPROXIMATE)
    }

    pub fn support(self, target: &Target) -> Support {
        target.support(self.function, self.format, self.ty.lanes().is_some(), self.is_approximate())
    }

    pub fn scalar(self) -> Self {
        Self { ty: self.ty.scalar(), shares_exponent: false, ..self }
    }

    /// The same in `float`, if it is in a 16-bit format.
    pub fn widened(self) -> Self {
        let format = self.format.widened();
        Self { format, ty: self.ty.with_scalar(float_type(self.ty.context(), format)), ..self }
    }

    pub fn result_types(self) -> Vec<Type<'c>> {
        let integer = self.ty.with_scalar(self.ty.context().int(self.int_bits));
        let results = self.function.row().signature.results.iter();
        results.map(|&part| if part == Part::Real { self.ty } else { integer }).collect()
    }
}

/// As the user wrote it: `llvm.sin on <4 x float>`.
impl fmt::Display for Operation<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let row = self.function.row();
        write!(formatter, "{} on {}", row.llvm_name().unwrap_or(row.name), self.ty)
    }
}
