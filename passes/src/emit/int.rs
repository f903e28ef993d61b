use std::ops::{Neg, Not};

use gpupasses_bridge::ir::{Builder, FloatKind, IntPredicate, Opcode, Type, Value};

use super::{Bool, Float, Operand};

expression! {
    /// An integer of any width, or a vector of them. It wraps, and `>>` shifts in zeros.
    Int
}
operators!(Int:
    Add add Add, Sub sub Sub, Mul mul Mul, Shl shl Shl, Shr shr LShr,
    BitAnd bitand And, BitOr bitor Or, BitXor bitxor Xor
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
    ($($number:ty),*) => {$(
        impl<'c> Operand<Int<'c>> for $number {
            fn beside(self, model: Int<'c>) -> Int<'c> {
                Int::new(model.builder, model.ty().const_int(self.into()))
            }
        }
    )*};
}
integer_operands!(i32, u32, i64, u64, i128);

impl Neg for Int<'_> {
    type Output = Self;
    fn neg(self) -> Self {
        self.like(0) - self
    }
}

impl Not for Int<'_> {
    type Output = Self;
    fn not(self) -> Self {
        self ^ -1
    }
}

impl<'c> Int<'c> {
    pub fn constant(builder: Builder<'c>, bits: u32, number: i128) -> Self {
        Self::new(builder, builder.context().int(bits).const_int(number))
    }

    pub fn width(self) -> u32 {
        self.ty().int_bits().expect("an integer value")
    }

    /// Calls an intrinsic that is overloaded on this type, with `self` and `others`.
    pub fn intrinsic(self, name: &str, others: &[Value<'c>]) -> Self {
        let arguments = [&[self.value], others].concat();
        Self::new(self.builder, self.builder.intrinsic(name, &[self.ty()], &arguments))
    }

    /// Shifts in copies of the sign.
    pub fn ashr(self, amount: impl Operand<Self>) -> Self {
        self.binary(Opcode::AShr, amount)
    }

    pub fn smin(self, other: impl Operand<Self>) -> Self {
        self.intrinsic("llvm.smin", &[self.like(other).value])
    }

    pub fn smax(self, other: impl Operand<Self>) -> Self {
        self.intrinsic("llvm.smax", &[self.like(other).value])
    }

    /// As an unsigned number, so that the most negative value has one too.
    pub fn magnitude(self) -> Self {
        self.slt(0).select(-self, self)
    }

    /// Poison for 0.
    pub fn leading_zeros(self) -> Self {
        self.intrinsic("llvm.ctlz", &[self.builder.context().int(1).const_int(1)])
    }

    pub fn has_bit(self, index: u32) -> Bool<'c> {
        (self & (1_u32 << index)).ne(0)
    }

    /// Some fixed value in place of poison, on which a branch would be undefined.
    pub fn frozen(self) -> Self {
        Self::new(self.builder, self.builder.freeze(self.value))
    }

    fn resize(self, bits: u32, widen: Opcode) -> Self {
        let opcode = if bits > self.width() { widen } else { Opcode::Trunc };
        let ty = self.ty().with_scalar(self.builder.context().int(bits));
        Self::new(self.builder, self.builder.cast(opcode, self.value, ty))
    }

    /// Truncates, or extends with zeros.
    pub fn resize_unsigned(self, bits: u32) -> Self {
        self.resize(bits, Opcode::ZExt)
    }

    /// Truncates, or extends with the sign.
    pub fn resize_signed(self, bits: u32) -> Self {
        self.resize(bits, Opcode::SExt)
    }

    fn cast_to_float(self, opcode: Opcode, kind: FloatKind) -> Float<'c> {
        let ty = self.ty().with_scalar(self.builder.context().float(kind));
        Float::new(self.builder, self.builder.cast(opcode, self.value, ty))
    }

    /// The number that has these bits.
    pub fn as_float(self, kind: FloatKind) -> Float<'c> {
        self.cast_to_float(Opcode::BitCast, kind)
    }

    pub fn signed_to(self, kind: FloatKind) -> Float<'c> {
        self.cast_to_float(Opcode::SIToFP, kind)
    }

    pub fn unsigned_to(self, kind: FloatKind) -> Float<'c> {
        self.cast_to_float(Opcode::UIToFP, kind)
    }
}
