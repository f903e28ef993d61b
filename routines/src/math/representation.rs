//! The functions that work on a number's exponent and bits. All are exact.

use super::{Function, Library};
use crate::numbers::{Float, Format, Int, Machine};

/// Quiets a NaN and, where the caller flushes, flushes a subnormal number. It works on the bits,
/// since LLVM folds any arithmetic that would do it.
pub fn canonicalize<M: Library>(x: Float<M>) -> Float<M> {
    let format = x.format();
    let quiet_bit = 1_u64 << (format.fraction_bits() - 1);
    let quiet = x.is_nan().select((x.to_bits() | quiet_bit).as_float(format), x);
    if !x.machine.flushes_subnormals(format) {
        return quiet;
    }
    let is_subnormal = x.abs().lt(x.smallest_normal());
    is_subnormal.select(x.like(0.0).with_sign_of(x), quiet)
}

/// `ldexp`, for an exponent of any width. Beyond the range of an `int` the result overflows or
/// underflows anyway.
pub fn scale<M: Library>(x: Float<M>, exponent: Int<M>) -> Float<M> {
    let operands = [x.value, exponent.saturate_to_c_int().value];
    Float::new(x.machine, x.machine.call(Function::Ldexp, &operands)[0])
}

/// The neighbour of `x` in its own format. Within one sign, the bit pattern grows with the
/// magnitude.
pub fn next_toward<M: Machine>(x: Float<M>, goal: Float<M>) -> Float<M> {
    let (bits, start) = (x.to_bits(), x.to(goal.format()));
    let sign_bit = bits.like(1) << (bits.width() - 1);
    let goal_sign = goal.to_bits().slt(0).select(sign_bit, bits.like(0));

    let grows = start.lt(goal) ^ bits.slt(0);
    let step = grows.select(bits + 1, bits - 1);
    let moved = start.eq(0.0).select(goal_sign | 1, step);
    let next = start.eq(goal).select((bits & !sign_bit) | goal_sign, moved);
    start.unordered(goal).select(x.like(f64::NAN), next.as_float(x.format()))
}

/// C leaves open what the text at this address means, and here it is not read.
pub fn nan<M: Machine>(text: Int<M>, format: Format) -> Float<M> {
    Float::constant(text.machine, format, f64::NAN)
}
