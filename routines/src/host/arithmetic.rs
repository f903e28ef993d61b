//! The host's straight-line arithmetic.

use super::{Host, Number, Word};
use crate::numbers::{
    Arithmetic, Constant, Conversion, FloatOp, FloatPredicate, Format, IntOp, IntPredicate, Type,
};

/// `result`, which is poison if an operand is. The operands must have one type.
#[inline]
fn derived<W: Word>(result: Number<W>, operands: &[Number<W>]) -> Number<W> {
    assert!(operands.iter().all(|each| each.ty() == operands[0].ty()), "operands differ in type");
    result.poisoned_if(operands.iter().any(|operand| operand.is_poison))
}

#[inline]
fn condition<W: Word>(holds: bool, operands: &[Number<W>]) -> Number<W> {
    derived(Number::int(1, holds.into()), operands)
}

#[inline]
fn negated<W: Word>(bits: W) -> W {
    (!bits).wrapping_add(W::from(1))
}

/// Bits whose unsigned order is the signed order of `number`.
#[inline]
fn signed_order<W: Word>(number: Number<W>) -> W {
    number.bits ^ (W::from(1) << (number.width() - 1))
}

impl<W: Word> Arithmetic for &Host<W> {
    type Value = Number<W>;

    #[inline]
    fn ty(self, value: Number<W>) -> Type {
        value.ty()
    }

    #[inline]
    fn constant(self, constant: Constant, _: Option<Number<W>>) -> Number<W> {
        match constant {
            Constant::Float(format, number) => Number::float(format, number),
            Constant::Int(bits, number) => Number::int(bits, number),
        }
    }

    #[inline]
    fn compute_float(self, op: FloatOp, operands: &[Number<W>]) -> Number<W> {
        let first = operands[0];
        let format = first.format().expect("a floating-point number");
        let x = |index: usize| operands[index].real();
        // `double` has over twice the bits of the other formats, so rounding again does no harm.
        // Processors differ in the sign of a NaN that they compute.
        let rounded =
            |result: f64| Number::float(format, if result.is_nan() { f64::NAN } else { result });
        // Rust's `min` and `max` leave the order of the zeros to the processor.
        let numbers = || [x(0), x(1)].into_iter().filter(|operand| !operand.is_nan());
        let with_sign = |is_negative: bool| {
            let flip = W::from((first.has_top_bit() != is_negative).into()) << (format.bits() - 1);
            Number::from_bits(first.ty(), first.bits ^ flip)
        };
        let result = match op {
            FloatOp::Add => rounded(x(0) + x(1)),
            FloatOp::Sub => rounded(x(0) - x(1)),
            FloatOp::Mul => rounded(x(0) * x(1)),
            FloatOp::Div => rounded(x(0) / x(1)),
            FloatOp::Sqrt => rounded(x(0).sqrt()),
            FloatOp::Fma => rounded(match format {
                Format::Double => x(0).mul_add(x(1), x(2)),
                Format::Single => (x(0) as f32).mul_add(x(1) as f32, x(2) as f32).into(),
                _ => panic!("not every GPU has a 16-bit fma; widen the operands"),
            }),
            FloatOp::Trunc => rounded(x(0).trunc()),
            FloatOp::MinNum => rounded(numbers().min_by(f64::total_cmp).unwrap_or(f64::NAN)),
            FloatOp::MaxNum => rounded(numbers().max_by(f64::total_cmp).unwrap_or(f64::NAN)),
            FloatOp::Neg => with_sign(!first.has_top_bit()),
            FloatOp::Abs => with_sign(false),
            FloatOp::CopySign => with_sign(operands[1].has_top_bit()),
        };
        derived(result, operands)
    }

    #[inline]
    fn compute_int(self, op: IntOp, operands: &[Number<W>]) -> Number<W> {
        let (first, last) = (operands[0], operands[operands.len() - 1]);
        let (a, b, width) = (first.bits, last.bits, first.width());
        let amount = || (b % W::from(width.into())).low_bits() as u32;
        let is_poison = match op {
            IntOp::Shl | IntOp::LShr | IntOp::AShr => b >= W::from(width.into()),
            IntOp::LeadingZeros => a == W::from(0),
            _ => false,
        };
        let bits = match op {
            _ if is_poison => a,
            IntOp::Add => a.wrapping_add(b),
            IntOp::Sub => a.wrapping_add(negated(b)),
            IntOp::Mul => a.overflowing_mul(b).0,
            IntOp::UDiv => a / last.to_bits(),
            IntOp::URem => a % last.to_bits(),
            IntOp::Shl => a << amount(),
            IntOp::AShr if first.has_top_bit() => !(!first.sign_extended() >> amount()),
            IntOp::LShr | IntOp::AShr => a >> amount(),
            IntOp::And => a & b,
            IntOp::Or => a | b,
            IntOp::Xor => a ^ b,
            IntOp::SMin => std::cmp::min_by_key(first, last, |&each| signed_order(each)).bits,
            IntOp::SMax => std::cmp::max_by_key(first, last, |&each| signed_order(each)).bits,
            IntOp::LeadingZeros => W::from((a.leading_zeros() - (W::BITS - width)).into()),
            IntOp::FunnelShiftLeft => {
                a << amount() | operands[1].bits >> 1 >> (width - 1 - amount())
            }
        };
        derived(Number::from_bits(first.ty(), bits).poisoned_if(is_poison), operands)
    }

    fn multiply_with_overflow(self, a: Number<W>, b: Number<W>) -> [Number<W>; 2] {
        let (bits, exceeds_word) = a.bits.overflowing_mul(b.bits);
        let product = derived(Number::from_bits(a.ty(), bits), &[a, b]);
        [product, condition(exceeds_word || product.bits != bits, &[a, b])]
    }

    #[inline]
    fn compare_floats(self, how: FloatPredicate, a: Number<W>, b: Number<W>) -> Number<W> {
        let (x, y) = (a.real(), b.real());
        let holds = match how {
            FloatPredicate::Oeq => x == y,
            FloatPredicate::Une => x != y,
            FloatPredicate::Olt => x < y,
            FloatPredicate::Ole => x <= y,
            FloatPredicate::Ogt => x > y,
            FloatPredicate::Oge => x >= y,
            FloatPredicate::Uno => x.is_nan() || y.is_nan(),
        };
        condition(holds, &[a, b])
    }

    #[inline]
    fn compare_ints(self, how: IntPredicate, a: Number<W>, b: Number<W>) -> Number<W> {
        let holds = match how {
            IntPredicate::Eq => a.bits == b.bits,
            IntPredicate::Ne => a.bits != b.bits,
            IntPredicate::Ult => a.bits < b.bits,
            IntPredicate::Ule => a.bits <= b.bits,
            IntPredicate::Ugt => a.bits > b.bits,
            IntPredicate::Uge => a.bits >= b.bits,
            IntPredicate::Slt => signed_order(a) < signed_order(b),
            IntPredicate::Sle => signed_order(a) <= signed_order(b),
            IntPredicate::Sgt => signed_order(a) > signed_order(b),
            IntPredicate::Sge => signed_order(a) >= signed_order(b),
        };
        condition(holds, &[a, b])
    }

    #[inline]
    fn convert(self, how: Conversion, value: Number<W>, to: Type) -> Number<W> {
        let is_signed = how == Conversion::Signed;
        let extended = || if is_signed { value.sign_extended() } else { value.bits };
        let result = match (value.ty(), to) {
            (from, _) if from == to => value,
            _ if how == Conversion::BitCast => {
                let result = Number::from_bits(to, value.bits);
                assert!(result.width() == value.width(), "a bit cast changes the width");
                result
            }
            (Type::Int(_), Type::Int(_)) => Number::from_bits(to, extended()),
            (Type::Float(_), Type::Float(format)) => Number::float(format, value.real()),
            (Type::Int(bits), Type::Float(format)) => {
                assert!(bits <= 64, "no GPU converts an i{bits}");
                let number = extended().low_bits() as i128;
                match format {
                    Format::Double => Number::float(format, number as f64),
                    Format::Single => Number::float(format, (number as f32).into()),
                    _ => panic!("not every GPU rounds an integer to 16 bits once"),
                }
            }
            (Type::Float(_), Type::Int(bits)) => {
                assert!(bits <= 64, "no GPU converts to an i{bits}");
                let number = value.real() as i128;
                let least = if is_signed { -1 << (bits - 1) } else { 0 };
                let fits = (least..least + (1 << bits)).contains(&number);
                Number::int(bits, number).poisoned_if(!fits || value.real().is_nan())
            }
        };
        derived(result, &[value])
    }

    #[inline]
    fn select(self, condition: Number<W>, yes: Number<W>, no: Number<W>) -> Number<W> {
        assert!(yes.ty() == no.ty(), "the arms of a select differ in type");
        if condition.bits != W::from(0) { yes } else { no }.poisoned_if(condition.is_poison)
    }

    #[inline]
    fn freeze(self, value: Number<W>) -> Number<W> {
        Number::from_bits(value.ty(), value.bits)
    }

    #[inline]
    fn high_word(self, double: Number<W>) -> Number<W> {
        derived(Number::from_bits(Type::Int(32), double.bits >> 32), &[double])
    }

    #[inline]
    fn with_high_word(self, double: Number<W>, word: Number<W>) -> Number<W> {
        let bits = word.bits << 32 | double.bits & W::from(u32::MAX.into());
        Number::from_bits(double.ty(), bits).poisoned_if(double.is_poison || word.is_poison)
    }
}
