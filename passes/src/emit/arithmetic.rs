//! Straight-line arithmetic as IR instructions, on scalars and vectors.

use gpupasses_bridge::ir::{self, Opcode, Value};
use gpupasses_routines::numbers::{
    Arithmetic, Constant, Conversion, FloatOp, FloatPredicate, IntOp, IntPredicate, Type,
};

use super::Ir;
use crate::target::Gpu;
use crate::target::formats::{float_type, format_of};

impl<'c, Caller: Copy> Ir<'c, Caller> {
    /// `ty`, with as many lanes as `shape` has.
    fn llvm_type(self, ty: Type, shape: Option<Value<'c>>) -> ir::Type<'c> {
        let scalar = match ty {
            Type::Float(format) => float_type(self.builder.context(), format),
            Type::Int(bits) => self.builder.context().int(bits),
        };
        shape.map_or(scalar, |shape| shape.ty().with_scalar(scalar))
    }

    /// Calls an intrinsic that is overloaded on the type of its first operand.
    fn intrinsic(self, name: &str, operands: &[Value<'c>]) -> Value<'c> {
        self.builder.intrinsic(name, &[operands[0].ty()], operands)
    }

    /// A `double` as its two words, the low one first.
    fn words(self, double: Value<'c>) -> Value<'c> {
        self.builder.cast(Opcode::BitCast, double, self.builder.context().int(32).vector(2))
    }
}

impl<'c, Caller: Copy> Arithmetic for Ir<'c, Caller> {
    type Value = Value<'c>;

    fn ty(self, value: Value<'c>) -> Type {
        let ty = value.ty();
        (ty.int_bits().map(Type::Int).or_else(|| format_of(ty).map(Type::Float)))
            .unwrap_or_else(|| panic!("no routine computes with {ty}"))
    }

    fn constant(self, constant: Constant, shape: Option<Value<'c>>) -> Value<'c> {
        match constant {
            Constant::Float(format, number) => {
                self.llvm_type(Type::Float(format), shape).const_float(number)
            }
            Constant::Int(bits, number) => self.llvm_type(Type::Int(bits), shape).const_int(number),
        }
    }

    fn compute_float(self, op: FloatOp, operands: &[Value<'c>]) -> Value<'c> {
        let binary = |opcode| self.builder.binary(opcode, operands[0], operands[1]);
        match op {
            FloatOp::Add => binary(Opcode::FAdd),
            FloatOp::Sub => binary(Opcode::FSub),
            FloatOp::Mul => binary(Opcode::FMul),
            FloatOp::Div => binary(Opcode::FDiv),
            FloatOp::Sqrt => self.intrinsic("llvm.sqrt", operands),
            FloatOp::Neg => self.builder.negate_float(operands[0]),
            FloatOp::Fma => self.intrinsic("llvm.fma", operands),
            FloatOp::Abs => self.intrinsic("llvm.fabs", operands),
            FloatOp::CopySign => self.intrinsic("llvm.copysign", operands),
            FloatOp::Trunc => self.intrinsic("llvm.trunc", operands),
            FloatOp::MinNum => self.intrinsic("llvm.minnum", operands),
            FloatOp::MaxNum => self.intrinsic("llvm.maxnum", operands),
        }
    }

    fn compute_int(self, op: IntOp, operands: &[Value<'c>]) -> Value<'c> {
        let binary = |opcode| self.builder.binary(opcode, operands[0], operands[1]);
        match op {
            IntOp::Add => binary(Opcode::Add),
            IntOp::Sub => binary(Opcode::Sub),
            IntOp::Mul => binary(Opcode::Mul),
            IntOp::UDiv => binary(Opcode::UDiv),
            IntOp::URem => binary(Opcode::URem),
            IntOp::Shl => binary(Opcode::Shl),
            IntOp::LShr => binary(Opcode::LShr),
            IntOp::AShr => binary(Opcode::AShr),
            IntOp::And => binary(Opcode::And),
            IntOp::Or => binary(Opcode::Or),
            IntOp::Xor => binary(Opcode::Xor),
            IntOp::SMin => self.intrinsic("llvm.smin", operands),
            IntOp::SMax => self.intrinsic("llvm.smax", operands),
            IntOp::FunnelShiftLeft => self.intrinsic("llvm.fshl", operands),
            IntOp::LeadingZeros => {
                let is_zero_poison = self.builder.context().int(1).const_int(1);
                self.intrinsic("llvm.ctlz", &[operands[0], is_zero_poison])
            }
        }
    }

    fn multiply_with_overflow(self, a: Value<'c>, b: Value<'c>) -> [Value<'c>; 2] {
        let pair = self.intrinsic("llvm.umul.with.overflow", &[a, b]);
        [0, 1].map(|field| self.builder.field(pair, field))
    }

    /// NVPTX misses its instruction if a factor is extended in another block. `ptxas` 13.0 may then
    /// reassociate a later product as if it were that of the lower half.
    fn multiply_high(self, a: Value<'c>, b: Value<'c>) -> Option<Value<'c>> {
        let is_nvptx = Gpu::of(self.builder.module()) == Some(Gpu::Nvptx);
        (is_nvptx && a.ty() == self.builder.context().int(32))
            .then(|| self.builder.intrinsic("llvm.nvvm.mulhi.ui", &[], &[a, b]))
    }

    fn compare_floats(self, how: FloatPredicate, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        let how = match how {
            FloatPredicate::Oeq => ir::FloatPredicate::Oeq,
            FloatPredicate::Une => ir::FloatPredicate::Une,
            FloatPredicate::Olt => ir::FloatPredicate::Olt,
            FloatPredicate::Ole => ir::FloatPredicate::Ole,
            FloatPredicate::Ogt => ir::FloatPredicate::Ogt,
            FloatPredicate::Oge => ir::FloatPredicate::Oge,
            FloatPredicate::Uno => ir::FloatPredicate::Uno,
        };
        self.builder.compare_floats(how, a, b)
    }

    fn compare_ints(self, how: IntPredicate, a: Value<'c>, b: Value<'c>) -> Value<'c> {
        let how = match how {
            IntPredicate::Eq => ir::IntPredicate::Eq,
            IntPredicate::Ne => ir::IntPredicate::Ne,
            IntPredicate::Ult => ir::IntPredicate::Ult,
            IntPredicate::Ule => ir::IntPredicate::Ule,
            IntPredicate::Ugt => ir::IntPredicate::Ugt,
            IntPredicate::Uge => ir::IntPredicate::Uge,
            IntPredicate::Slt => ir::IntPredicate::Slt,
            IntPredicate::Sle => ir::IntPredicate::Sle,
            IntPredicate::Sgt => ir::IntPredicate::Sgt,
            IntPredicate::Sge => ir::IntPredicate::Sge,
        };
        self.builder.compare_ints(how, a, b)
    }

    fn convert(self, how: Conversion, value: Value<'c>, to: Type) -> Value<'c> {
        let by_sign = |signed, unsigned| if how == Conversion::Signed { signed } else { unsigned };
        let opcode = match (self.ty(value), to) {
            (from, _) if from == to => return value,
            _ if how == Conversion::BitCast => Opcode::BitCast,
            (Type::Int(from), Type::Int(to)) if to < from => Opcode::Trunc,
            (Type::Int(_), Type::Int(_)) => by_sign(Opcode::SExt, Opcode::ZExt),
            (Type::Int(_), Type::Float(_)) => by_sign(Opcode::SIToFP, Opcode::UIToFP),
            (Type::Float(_), Type::Int(_)) => by_sign(Opcode::FPToSI, Opcode::FPToUI),
            (Type::Float(from), Type::Float(to)) if to.bits() < from.bits() => Opcode::FPTrunc,
            (Type::Float(_), Type::Float(_)) => Opcode::FPExt,
        };
        self.builder.cast(opcode, value, self.llvm_type(to, Some(value)))
    }

    fn select(self, condition: Value<'c>, yes: Value<'c>, no: Value<'c>) -> Value<'c> {
        self.builder.select(condition, yes, no)
    }

    fn freeze(self, value: Value<'c>) -> Value<'c> {
        self.builder.freeze(value)
    }

    fn high_word(self, double: Value<'c>) -> Value<'c> {
        self.builder.lane(self.words(double), 1)
    }

    fn with_high_word(self, double: Value<'c>, word: Value<'c>) -> Value<'c> {
        let words = self.builder.vector(&[self.builder.lane(self.words(double), 0), word]);
        self.builder.cast(Opcode::BitCast, words, double.ty())
    }
}
