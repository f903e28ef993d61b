//! Straight-line arithmetic as C expressions. Where LLVM gives poison, these give any value.

use gpupasses_routines::host::Number;
use gpupasses_routines::numbers::{
    Arithmetic, Constant, Conversion, FloatOp, FloatPredicate, Format, IntOp, IntPredicate, Type,
};

use super::printer::{Printer, Variable, c_type, storage_bits};

const CONDITION: Type = Type::Int(1);

fn width(value: Variable) -> u32 {
    match value.ty {
        Type::Int(bits) => bits,
        Type::Float(format) => format.bits(),
    }
}

/// An integer, sign-extended to its C type.
fn signed(value: Variable) -> String {
    let storage = storage_bits(width(value));
    let unused = storage - width(value);
    format!("((i{storage})({value} << {unused}) >> {unused})")
}

/// C has no literal of 128 bits.
fn literal(bits: u128) -> String {
    match ((bits >> 64) as u64, bits as u64) {
        (0, low) => format!("{low:#x}"),
        (high, low) => format!("(u128){high:#x} << 64 | {low:#x}"),
    }
}

fn bit_cast(from: Type, to: Type, expression: impl std::fmt::Display) -> String {
    format!("{}_from_{}({expression})", c_type(to), c_type(from))
}

impl Arithmetic for &Printer {
    type Value = Variable;

    fn ty(self, value: Variable) -> Type {
        value.ty
    }

    fn constant(self, constant: Constant, _: Option<Variable>) -> Variable {
        match constant {
            Constant::Int(bits, number) => {
                self.define(Type::Int(bits), literal(Number::int(bits, number).to_bits()))
            }
            Constant::Float(format, number) => {
                let (ty, bits) = (Type::Float(format), Number::float(format, number).to_bits());
                self.define(ty, bit_cast(Type::Int(format.bits()), ty, literal(bits)))
            }
        }
    }

    fn compute_float(self, op: FloatOp, operands: &[Variable]) -> Variable {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let call = |name| {
            let suffix = if a.format() == Some(Format::Single) { "f" } else { "" };
            let arguments: Vec<_> = operands.iter().map(Variable::to_string).collect();
            format!("{name}{suffix}({})", arguments.join(", "))
        };
        let expression = match op {
            FloatOp::Add => format!("{a} + {b}"),
            FloatOp::Sub => format!("{a} - {b}"),
            FloatOp::Mul => format!("{a} * {b}"),
            FloatOp::Div => format!("{a} / {b}"),
            FloatOp::Sqrt => call("sqrt"),
            FloatOp::Neg => format!("-{a}"),
            FloatOp::Fma => call("fma"),
            FloatOp::Abs => call("fabs"),
            FloatOp::CopySign => call("copysign"),
            FloatOp::Trunc => call("trunc"),
            FloatOp::MinNum => call("fmin"),
            FloatOp::MaxNum => call("fmax"),
        };
        self.define(a.ty, expression)
    }

    fn compute_int(self, op: IntOp, operands: &[Variable]) -> Variable {
        let (a, b) = (operands[0], operands[operands.len() - 1]);
        let (bits, amount) = (width(a), format!("({b} % {})", width(a)));
        let expression = match op {
            IntOp::Add => format!("{a} + {b}"),
            IntOp::Sub => format!("{a} - {b}"),
            IntOp::Mul => format!("{a} * {b}"),
            IntOp::UDiv => format!("{a} / {b}"),
            IntOp::URem => format!("{a} % {b}"),
            IntOp::Shl => format!("{a} << {amount}"),
            IntOp::LShr => format!("{a} >> {amount}"),
            IntOp::AShr => format!("{} >> {amount}", signed(a)),
            IntOp::And => format!("{a} & {b}"),
            IntOp::Or => format!("{a} | {b}"),
            IntOp::Xor => format!("{a} ^ {b}"),
            IntOp::SMin => format!("{} < {} ? {a} : {b}", signed(a), signed(b)),
            IntOp::SMax => format!("{} > {} ? {a} : {b}", signed(a), signed(b)),
            IntOp::LeadingZeros => format!("leading_zeros({a}) - {}", 128 - bits),
            IntOp::FunnelShiftLeft => {
                format!("{a} << {amount} | {} >> 1 >> ({} - {amount})", operands[1], bits - 1)
            }
        };
        self.define(a.ty, expression)
    }

    fn multiply_with_overflow(self, a: Variable, b: Variable) -> [Variable; 2] {
        let product = self.compute_int(IntOp::Mul, &[a, b]);
        [product, self.define(CONDITION, format!("{a} && {product} / {a} != {b}"))]
    }

    fn compare_floats(self, how: FloatPredicate, a: Variable, b: Variable) -> Variable {
        let expression = match how {
            FloatPredicate::Oeq => format!("{a} == {b}"),
            FloatPredicate::Une => format!("{a} != {b}"),
            FloatPredicate::Olt => format!("{a} < {b}"),
            FloatPredicate::Ole => format!("{a} <= {b}"),
            FloatPredicate::Ogt => format!("{a} > {b}"),
            FloatPredicate::Oge => format!("{a} >= {b}"),
            FloatPredicate::Uno => format!("{a} != {a} || {b} != {b}"),
        };
        self.define(CONDITION, expression)
    }

    fn compare_ints(self, how: IntPredicate, a: Variable, b: Variable) -> Variable {
        use IntPredicate::*;
        let operator = match how {
            Eq => "==",
            Ne => "!=",
            Ult | Slt => "<",
            Ule | Sle => "<=",
            Ugt | Sgt => ">",
            Uge | Sge => ">=",
        };
        let is_signed = matches!(how, Slt | Sle | Sgt | Sge);
        let [a, b] = [a, b].map(|each| if is_signed { signed(each) } else { each.to_string() });
        self.define(CONDITION, format!("{a} {operator} {b}"))
    }

    fn convert(self, how: Conversion, value: Variable, to: Type) -> Variable {
        let expression = match (how, value.ty, to) {
            (_, from, _) if from == to => return value,
            (Conversion::BitCast, from, _) => bit_cast(from, to, value),
            (Conversion::Signed, Type::Int(_), _) => signed(value),
            (Conversion::Signed, _, Type::Int(bits)) => format!("(i{}){value}", storage_bits(bits)),
            _ => value.to_string(),
        };
        self.define(to, format!("({}){expression}", c_type(to)))
    }

    fn select(self, condition: Variable, yes: Variable, no: Variable) -> Variable {
        self.define(yes.ty, format!("{condition} ? {yes} : {no}"))
    }

    fn freeze(self, value: Variable) -> Variable {
        value
    }

    fn high_word(self, double: Variable) -> Variable {
        self.define(Type::Int(32), format!("u64_from_f64({double}) >> 32"))
    }

    fn with_high_word(self, double: Variable, word: Variable) -> Variable {
        let bits = format!("(u64){word} << 32 | (u32)u64_from_f64({double})");
        self.define(double.ty, bit_cast(Type::Int(64), double.ty, bits))
    }
}
