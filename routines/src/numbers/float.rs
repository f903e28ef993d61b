use std::ops::Neg;

use super::{
    Arithmetic, Bool, Constant, Conversion, FloatOp, FloatPredicate, Format, Int, Operand, Type,
};

number! {
    /// A `half`, `bfloat`, `float` or `double`.
    Float
}
operators!(Float, compute_float:
    Add add = FloatOp::Add, Sub sub = FloatOp::Sub, Mul mul = FloatOp::Mul, Div div = FloatOp::Div
);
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

impl<M: Arithmetic> Operand<Float<M>> for f64 {
    fn typed_like(self, model: Float<M>) -> Float<M> {
        let constant = Constant::Float(model.format(), self);
        Float::new(model.machine, model.machine.constant(constant, Some(model.value)))
    }
}

impl<M: Arithmetic> Neg for Float<M> {
    type Output = Self;
    fn neg(self) -> Self {
        self.compute(FloatOp::Neg, [self])
    }
}

impl<M: Arithmetic> Float<M> {
    pub fn constant(machine: M, format: Format, number: f64) -> Self {
        Self::new(machine, machine.constant(Constant::Float(format, number), None))
    }

    pub fn format(self) -> Format {
        match self.machine.ty(self.value) {
            Type::Float(format) => format,
            Type::Int(_) => panic!("an integer is used as a floating-point number"),
        }
    }

    fn compute<const N: usize>(self, op: FloatOp, operands: [Self; N]) -> Self {
        Self::new(self.machine, self.machine.compute_float(op, &operands.map(|each| each.value)))
    }

    /// `self * factor + addend`, rounded once.
    pub fn fma(self, factor: impl Operand<Self>, addend: impl Operand<Self>) -> Self {
        self.compute(FloatOp::Fma, [self, self.like(factor), self.like(addend)])
    }

    pub fn sqrt(self) -> Self {
        self.compute(FloatOp::Sqrt, [self])
    }

    pub fn abs(self) -> Self {
        self.compute(FloatOp::Abs, [self])
    }

    pub fn with_sign_of(self, other: Self) -> Self {
        self.compute(FloatOp::CopySign, [self, other])
    }

    pub fn trunc(self) -> Self {
        self.compute(FloatOp::Trunc, [self])
    }

    /// The smaller or, where one is NaN, the other.
    pub fn min(self, other: impl Operand<Self>) -> Self {
        self.compute(FloatOp::MinNum, [self, self.like(other)])
    }

    /// The larger or, where one is NaN, the other.
    pub fn max(self, other: impl Operand<Self>) -> Self {
        self.compute(FloatOp::MaxNum, [self, self.like(other)])
    }

    pub fn is_nan(self) -> Bool<M> {
        self.unordered(0.0)
    }

    pub fn is_infinite(self) -> Bool<M> {
        self.abs().eq(f64::INFINITY)
    }

    pub fn is_finite(self) -> Bool<M> {
        self.abs().lt(f64::INFINITY)
    }

    /// 2^`exponent` in this format, where that is normal. `exponent` is as wide as the format.
    pub fn power_of_two(self, exponent: Int<M>) -> Self {
        let format = self.format();
        ((exponent + format.bias()) << format.fraction_bits()).as_float(format)
    }

    /// A 16-bit value as a `float`, and any other as it is.
    pub fn widened(self) -> Self {
        self.to(self.format().widened())
    }

    /// Widens, or rounds to nearest. `half` and `bfloat` do not convert to one another.
    pub fn to(self, format: Format) -> Self {
        let converted = self.machine.convert(Conversion::Signed, self.value, Type::Float(format));
        Self::new(self.machine, converted)
    }

    fn to_int(self, how: Conversion, bits: u32) -> Int<M> {
        Int::new(self.machine, self.machine.convert(how, self.value, Type::Int(bits)))
    }

    pub fn to_bits(self) -> Int<M> {
        self.to_int(Conversion::BitCast, self.format().bits())
    }

    /// Truncates to a signed integer. Out of range the result is poison.
    pub fn to_signed(self, bits: u32) -> Int<M> {
        self.to_int(Conversion::Signed, bits)
    }

    /// Truncates to an unsigned integer. Out of range the result is poison.
    pub fn to_unsigned(self, bits: u32) -> Int<M> {
        self.to_int(Conversion::Unsigned, bits)
    }

    /// The 32 bits of a scalar `float` or `double` that hold its sign and exponent. Routines work
    /// on these, since GPUs have no wider integer unit.
    pub fn high_word(self) -> Int<M> {
        match self.format() {
            Format::Double => Int::new(self.machine, self.machine.high_word(self.value)),
            _ => self.to_bits(),
        }
    }

    pub fn with_high_word(self, word: Int<M>) -> Self {
        match self.format() {
            Format::Double => {
                Self::new(self.machine, self.machine.with_high_word(self.value, word.value))
            }
            format => word.as_float(format),
        }
    }
}
