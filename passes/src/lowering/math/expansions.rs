//! Functions that are a few simpler operations, on one `float` or `double`.

use gpupasses_bridge::ir::{FastMath, Value};

use super::library_call::to_c_int;
use super::lower::Lowering;
use super::operation::Operation;
use super::table::Op;
use crate::emit::{Float, Int};

fn round_to_integer<'c>(lowering: &Lowering<'_, 'c>, rounding: Op, x: Value<'c>) -> Vec<Value<'c>> {
    // Out of range the result is any value, which poison is not.
    let rounded = lowering.call(rounding, &[lowering.float(x)]);
    vec![rounded.to_signed(lowering.operation.int_bits).frozen().value]
}

pub fn lrint<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    round_to_integer(lowering, Op::Rint, operands[0])
}

pub fn lround<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    round_to_integer(lowering, Op::Round, operands[0])
}

pub fn modf<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let x = lowering.float(operands[0]);
    let whole = x.trunc();
    let fraction = x.is_infinite().select(x.like(0.0), x - whole);
    vec![fraction.with_sign_of(x).value, whole.value]
}

/// Quiets a NaN and, where the function flushes, flushes a subnormal. It works on the bits,
/// since LLVM folds any arithmetic that would do it.
pub fn canonicalize<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let x = lowering.float(operands[0]);
    let quiet_bit = 1_u64 << (x.kind().fraction_bits() - 1);
    let quiet = x.is_nan().select((x.to_bits() | quiet_bit).as_float(x.kind()), x);
    if x.kind().bits() != 32 || !lowering.target.flushes_f32() {
        return vec![quiet.value];
    }
    let is_subnormal = x.abs().lt(f64::from(f32::MIN_POSITIVE));
    vec![is_subnormal.select(x.like(0.0).with_sign_of(x), quiet).value]
}

/// `minnum` or `maxnum`, with -0 below +0: equal operands differ at most in their sign bit.
fn order_zeros<'c>(lowering: &Lowering<'_, 'c>, op: Op, operands: &[Value<'c>]) -> Float<'c> {
    let (x, y) = (lowering.float(operands[0]), lowering.float(operands[1]));
    let (x_bits, y_bits) = (x.to_bits(), y.to_bits());
    let tie = if op == Op::Fmin { x_bits | y_bits } else { x_bits & y_bits };
    x.eq(y).select(tie.as_float(x.kind()), lowering.call(op, &[x, y]))
}

fn propagate_nan<'c>(
    lowering: &Lowering<'_, 'c>,
    op: Op,
    operands: &[Value<'c>],
) -> Vec<Value<'c>> {
    let (x, y) = (lowering.float(operands[0]), lowering.float(operands[1]));
    vec![x.unordered(y).select(x.like(f64::NAN), order_zeros(lowering, op, operands)).value]
}

pub fn minimum<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    propagate_nan(lowering, Op::Fmin, operands)
}

pub fn maximum<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    propagate_nan(lowering, Op::Fmax, operands)
}

pub fn minimum_number<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    vec![order_zeros(lowering, Op::Fmin, operands).value]
}

pub fn maximum_number<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    vec![order_zeros(lowering, Op::Fmax, operands).value]
}

/// `exp2(y * log2 |x|)` on the hardware's approximations, with the sign and the special cases
/// that the formula alone gets wrong.
pub fn approximate_pow<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (x, y) = (lowering.float(operands[0]), lowering.float(operands[1]));
    // The logarithm of 0 is infinite, whatever the caller promised of the power.
    let mut inner = *lowering;
    inner.operation.flags = FastMath::APPROXIMATE;
    lowering.builder().with_flags(FastMath::NONE, || {
        let logarithm = inner.call(Op::Log2, &[x.abs()]);
        let is_one = y.eq(0.0) | logarithm.eq(0.0);
        let magnitude = inner.call(Op::Exp2, &[is_one.select(x.like(0.0), y * logarithm)]);
        let half = y * 0.5;
        let is_fraction = y.trunc().ne(y);
        let is_odd = !is_fraction & half.trunc().ne(half);
        let signed = is_odd.select(magnitude.with_sign_of(x), magnitude);
        let is_undefined = is_fraction & x.lt(0.0) & !x.is_infinite();
        vec![is_undefined.select(x.like(f64::NAN), signed).value]
    })
}

/// `ldexp` with the 32-bit exponent that the back ends and the libraries take. The radix is 2, so
/// this is `scalbn` and `scalbln` too.
pub fn scale<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let mut ldexp = *lowering;
    ldexp.operation = Operation { op: Op::Ldexp, int_bits: 32, ..lowering.operation };
    ldexp.emit(&[operands[0], to_c_int(Int::new(lowering.builder(), operands[1])).value])
}

pub fn fdim<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (x, y) = (lowering.float(operands[0]), lowering.float(operands[1]));
    vec![x.le(y).select(x.like(0.0), x - y).value]
}

/// The neighbour of `x` in its own type. Within one sign, the bits count up with the magnitude.
pub fn next_toward<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let (x, goal) = (lowering.float(operands[0]), lowering.float(operands[1]));
    let (bits, start) = (x.to_bits(), x.to(goal.kind()));
    let sign_bit = bits.like(1) << (bits.width() - 1);
    let goal_sign = goal.to_bits().slt(0).select(sign_bit, bits.like(0));

    let grows = start.lt(goal) ^ bits.slt(0);
    let step = grows.select(bits + 1, bits - 1);
    let moved = start.eq(0.0).select(goal_sign | 1, step);
    let next = start.eq(goal).select((bits & !sign_bit) | goal_sign, moved);
    vec![start.unordered(goal).select(x.like(f64::NAN), next.as_float(x.kind())).value]
}

/// C leaves open what the text means, and here it is ignored.
pub fn nan<'c>(lowering: &Lowering<'_, 'c>, _: &[Value<'c>]) -> Vec<Value<'c>> {
    vec![lowering.operation.ty.const_float(f64::NAN)]
}

/// Gamma is negative at -0, and between each odd negative integer and the next above it.
pub fn lgamma_with_sign<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    let x = lowering.float(operands[0]);
    let (whole, half) = (x.trunc(), x.trunc() * 0.5);
    let is_between = whole.ne(x) & half.trunc().eq(half);
    let is_negative = x.to_bits().slt(0) & (is_between | x.eq(0.0));
    let one = Int::constant(lowering.builder(), 32, 1);
    vec![lowering.call(Op::Lgamma, &[x]).value, is_negative.select(-one, one).value]
}
