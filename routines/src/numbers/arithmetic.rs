//! Straight-line arithmetic. Each operation means what LLVM's of the same name means, poison
//! included, and floating-point ones round to nearest.

use super::Format;

/// The type of a scalar, or of each lane of a vector. A condition is an integer of one bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Float(Format),
    Int(u32),
}

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    /// Rounded to the format.
    Float(Format, f64),
    /// Truncated or sign-extended to the width.
    Int(u32, i128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
    Sqrt,
    Neg,
    Fma,
    Abs,
    CopySign,
    Trunc,
    MinNum,
    MaxNum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntOp {
    Add,
    Sub,
    Mul,
    UDiv,
    URem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    SMin,
    SMax,
    /// Poison for 0.
    LeadingZeros,
    FunnelShiftLeft,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatPredicate {
    Oeq,
    Une,
    Olt,
    Ole,
    Ogt,
    Oge,
    Uno,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntPredicate {
    Eq,
    Ne,
    Ult,
    Ule,
    Ugt,
    Uge,
    Slt,
    Sle,
    Sgt,
    Sge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// Keeps the bits.
    BitCast,
    /// Keeps the value as far as it can, and takes an integer on either side as signed.
    Signed,
    /// The same, with unsigned integers.
    Unsigned,
}

/// What a machine must compute. Routines use it through [`Float`](super::Float),
/// [`Int`](super::Int) and [`Bool`](super::Bool).
pub trait Arithmetic: Copy {
    type Value: Copy;

    fn ty(self, value: Self::Value) -> Type;

    /// A scalar or, if `shape` is a vector, as many lanes as that has.
    fn constant(self, constant: Constant, shape: Option<Self::Value>) -> Self::Value;

    fn compute_float(self, op: FloatOp, operands: &[Self::Value]) -> Self::Value;

    fn compute_int(self, op: IntOp, operands: &[Self::Value]) -> Self::Value;

    /// The unsigned product, and whether it has wrapped.
    fn multiply_with_overflow(self, a: Self::Value, b: Self::Value) -> [Self::Value; 2];

    /// The upper half of the unsigned product, if the machine prefers to compute that in one step.
    fn multiply_high(self, _a: Self::Value, _b: Self::Value) -> Option<Self::Value> {
        None
    }

    fn compare_floats(self, how: FloatPredicate, a: Self::Value, b: Self::Value) -> Self::Value;

    fn compare_ints(self, how: IntPredicate, a: Self::Value, b: Self::Value) -> Self::Value;

    fn convert(self, how: Conversion, value: Self::Value, to: Type) -> Self::Value;

    fn select(self, condition: Self::Value, yes: Self::Value, no: Self::Value) -> Self::Value;

    fn freeze(self, value: Self::Value) -> Self::Value;

    /// The upper 32 bits of a scalar `double`. A GPU keeps them in a register of their own.
    fn high_word(self, double: Self::Value) -> Self::Value;

    /// A scalar `double` with its upper 32 bits replaced.
    fn with_high_word(self, double: Self::Value, word: Self::Value) -> Self::Value;
}
