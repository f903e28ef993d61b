use std::ops::Neg;

use gpupasses_bridge::ir::{Builder, FloatKind, FloatPredicate, Opcode, Type, Value};

use super::{Bool, Int, Operand};

expression! {
    /// A `half`, `bfloat`, `float` or `double`, or a vector of them.
    Float
}
operators!(Float: Add add FAdd, Sub sub FSub, Mul mul FMul, Div div FDiv);
comparisons!(Float, compare_floats:
    eq = FloatPredicate::Oeq,
    /// True for NaN, unlike the others.
    ne = FloatPredicate::Une,
    lt = FloatPredicate::Olt,
    le = FloatPredicate::Ole,
    gt = FloatPredicate::Ogt,
    ge = FloatPredicate::Oge,
    /// Whether either is NaN.
    unordered = FloatPredicate::Uno
);

impl<'c> Operand<Float<'c>> for f64 {
    fn beside(self, model: Float<'c>) -> Float<'c> {
        Float::new(model.builder, model.ty().const_float(self))
    }
}

impl Neg for Float<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(self.builder, self.builder.negate_float(self.value))
    }
}

impl<'c> Float<'c> {
    pub fn kind(self) -> FloatKind {
        self.ty().float_kind().expect("a floating-point value")
    }

    /// Calls an intrinsic that is overloaded on this type, with `self` and `others`.
    pub fn intrinsic(self, name: &str, others: &[Self]) -> Self {
        let arguments: Vec<_> =
            [self].iter().chain(others).map(|argument| argument.value).collect();
        Self::new(self.builder, self.builder.intrinsic(name, &[self.ty()], &arguments))
    }

    /// `self * factor + addend`, rounded once.
    pub fn fma(self, factor: impl Operand<Self>, addend: impl Operand<Self>) -> Self {
        self.intrinsic("llvm.fma", &[self.like(factor), self.like(addend)])
    }

    pub fn abs(self) -> Self {
        self.intrinsic("llvm.fabs", &[])
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        self.intrinsic("llvm.copysign", &[other])
    }

    pub fn trunc(self) -> Self {
        self.intrinsic("llvm.trunc", &[])
    }

    pub fn is_nan(self) -> Bool<'c> {
        self.unordered(0.0)
    }

    pub fn is_infinite(self) -> Bool<'c> {
        self.abs().eq(f64::INFINITY)
    }

    pub fn is_finite(self) -> Bool<'c> {
        self.abs().lt(f64::INFINITY)
    }

    /// A normal number of this type. The `exponent` is as wide as the type.
    pub fn power_of_two(self, exponent: Int<'c>) -> Self {
        let kind = self.kind();
        ((exponent + kind.bias()) << kind.fraction_bits()).as_float(kind)
    }

    /// Some fixed value in place of poison, on which a branch would be undefined.
    pub fn frozen(self) -> Self {
        Self::new(self.builder, self.builder.freeze(self.value))
    }

    /// A 16-bit value as a `float`, and any other as it is.
    pub fn widened(self) -> Self {
        if self.kind().bits() == 16 { self.to(FloatKind::Float) } else { self }
    }

    /// Widens, or rounds to nearest. `half` and `bfloat` do not convert to one another.
    pub fn to(self, kind: FloatKind) -> Self {
        let opcode = if kind.bits() > self.kind().bits() { Opcode::FPExt } else { Opcode::FPTrunc };
        let ty = self.ty().with_scalar(self.builder.context().float(kind));
        Self::new(self.builder, self.builder.cast(opcode, self.value, ty))
    }

    fn cast_to_int(self, opcode: Opcode, bits: u32) -> Int<'c> {
        let ty = self.ty().with_scalar(self.builder.context().int(bits));
        Int::new(self.builder, self.builder.cast(opcode, self.value, ty))
    }

    pub fn to_bits(self) -> Int<'c> {
        self.cast_to_int(Opcode::BitCast, self.kind().bits())
    }

    /// Truncates to a signed integer. Out of range the result is poison.
    pub fn to_signed(self, bits: u32) -> Int<'c> {
        self.cast_to_int(Opcode::FPToSI, bits)
    }

    /// Truncates to an unsigned integer. Out of range the result is poison.
    pub fn to_unsigned(self, bits: u32) -> Int<'c> {
        self.cast_to_int(Opcode::FPToUI, bits)
    }
}
