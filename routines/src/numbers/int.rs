use std::ops::{Neg, Not};

use super::{
    Arithmetic, Bool, Constant, Conversion, Float, Format, IntOp, IntPredicate, Operand, Type,
};

number! {
    /// An integer of any width. It wraps, `>>` shifts in zeros, and a shift by the width or more
    /// is poison.
    Int
}
operators!(Int, compute_int:
    Add add = IntOp::Add, Sub sub = IntOp::Sub, Mul mul = IntOp::Mul,
    Shl shl = IntOp::Shl, Shr shr = IntOp::LShr,
    BitAnd bitand = IntOp::And, BitOr bitor = IntOp::Or, BitXor bitxor = IntOp::Xor
);
comparisons!(Int, compare_ints:
    eq = IntPredicate::Eq,
    ne = IntPredicate::Ne,
    ult = IntPredicate::Ult,
    ule = IntPredicate::Ule,
    ugt = IntPredicate::Ugt,
    uge = IntPredicate::Uge,
    slt = IntPredicate::Slt,
    sle = IntPredicate::Sle,
    sgt = IntPredicate::Sgt,
    sge = IntPredicate::Sge
);

macro_rules! integer_operands {
    ($($literal:ty),*) => {$(
        impl<M: Arithmetic> Operand<Int<M>> for $literal {
            fn typed_like(self, model: Int<M>) -> Int<M> {
                let constant = Constant::Int(model.width(), self.into());
                Int::new(model.machine, model.machine.constant(constant, Some(model.value)))
            }
        }
    )*};
}
integer_operands!(i32, u32, i64, u64, i128);

impl<M: Arithmetic> Neg for Int<M> {
    type Output = Self;
    fn neg(self) -> Self {
        self.like(0) - self
    }
}

impl<M: Arithmetic> Not for Int<M> {
    type Output = Self;
    fn not(self) -> Self {
        self ^ -1
    }
}

impl<M: Arithmetic> Int<M> {
    pub fn constant(machine: impl Into<M>, bits: u32, number: i128) -> Self {
        let machine = machine.into();
        Self::new(machine, machine.constant(Constant::Int(bits, number), None))
    }

    pub fn width(self) -> u32 {
        match self.machine.ty(self.value) {
            Type::Int(bits) => bits,
            Type::Float(_) => panic!("a floating-point number is used as an integer"),
        }
    }

    fn compute<const N: usize>(self, op: IntOp, operands: [Self; N]) -> Self {
        Self::new(self.machine, self.machine.compute_int(op, &operands.map(|each| each.value)))
    }

    /// Shifts in copies of the sign.
    pub fn ashr(self, amount: impl Operand<Self>) -> Self {
        self.compute(IntOp::AShr, [self, self.like(amount)])
    }

    /// Shifts left by `amount` modulo the width, and shifts in the top bits of `low`.
    pub fn funnel_shift_left(self, low: Self, amount: Self) -> Self {
        self.compute(IntOp::FunnelShiftLeft, [self, low, amount])
    }

    pub fn udiv(self, divisor: impl Operand<Self>) -> Self {
        self.compute(IntOp::UDiv, [self, self.like(divisor)])
    }

    pub fn urem(self, divisor: impl Operand<Self>) -> Self {
        self.compute(IntOp::URem, [self, self.like(divisor)])
    }

    pub fn smin(self, other: impl Operand<Self>) -> Self {
        self.compute(IntOp::SMin, [self, self.like(other)])
    }

    pub fn smax(self, other: impl Operand<Self>) -> Self {
        self.compute(IntOp::SMax, [self, self.like(other)])
    }

    /// The unsigned product, and whether it has wrapped.
    pub fn overflowing_mul(self, other: Self) -> (Self, Bool<M>) {
        let [product, wrapped] = self.machine.multiply_with_overflow(self.value, other.value);
        (Self::new(self.machine, product), Bool::new(self.machine, wrapped))
    }

    /// The upper half of the unsigned product.
    pub fn multiply_high(self, other: Self) -> Self {
        let (machine, bits) = (self.machine, self.width());
        let composed = || {
            let product = self.resize_unsigned(2 * bits) * other.resize_unsigned(2 * bits);
            (product >> bits).resize_unsigned(bits).value
        };
        Self::new(machine, machine.multiply_high(self.value, other.value).unwrap_or_else(composed))
    }

    /// The absolute value as an unsigned number, so that the most negative value has one too.
    pub fn magnitude(self) -> Self {
        self.slt(0).select(-self, self)
    }

    /// Poison for 0.
    pub fn leading_zeros(self) -> Self {
        self.compute(IntOp::LeadingZeros, [self])
    }

    pub fn has_bit(self, index: u32) -> Bool<M> {
        (self & (1_u32 << index)).ne(0)
    }

    fn resize(self, how: Conversion, bits: u32) -> Self {
        Self::new(self.machine, self.machine.convert(how, self.value, Type::Int(bits)))
    }

    /// Truncates, or extends with zeros.
    pub fn resize_unsigned(self, bits: u32) -> Self {
        self.resize(Conversion::Unsigned, bits)
    }

    /// Truncates, or extends with the sign.
    pub fn resize_signed(self, bits: u32) -> Self {
        self.resize(Conversion::Signed, bits)
    }

    /// The nearest value of C's 32-bit `int`.
    pub fn saturate_to_c_int(self) -> Self {
        let clamped = if self.width() > 32 { self.smax(i32::MIN).smin(i32::MAX) } else { self };
        clamped.resize_signed(32)
    }

    fn to_float(self, how: Conversion, format: Format) -> Float<M> {
        Float::new(self.machine, self.machine.convert(how, self.value, Type::Float(format)))
    }

    /// The number that has these bits.
    pub fn as_float(self, format: Format) -> Float<M> {
        self.to_float(Conversion::BitCast, format)
    }

    pub fn signed_to(self, format: Format) -> Float<M> {
        self.to_float(Conversion::Signed, format)
    }

    pub fn unsigned_to(self, format: Format) -> Float<M> {
        self.to_float(Conversion::Unsigned, format)
    }
}
