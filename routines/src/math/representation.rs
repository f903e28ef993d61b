//! The functions that work on a number's exponent and bits. All are exact.

use super::catalogue::ResultWidth;
use super::{Function, Library};
use crate::numbers::{Bool, Float, Format, Int, Machine};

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

/// Three products, of which only the last can round. Towards zero the first two stop short of the
/// subnormal numbers, unless the result is 0 anyway.
pub fn ldexp<M: Machine>(x: Float<M>, exponent: Int<M>) -> Float<M> {
    let format = x.format();
    let (most, least) = (format.bias(), 1 - format.bias());
    let step_down = least + format.fraction_bits() as i32 + 1;
    let times = |x: Float<M>, exponent| x * x.like(1.0).add_to_exponent(exponent);
    let (x, rest) = (0..2).fold((x, exponent), |(x, rest), _| {
        let down = rest.slt(least).select(rest.like(step_down), rest.like(0));
        let step = rest.sgt(most).select(rest.like(most), down);
        (times(x, step), rest - step)
    });
    times(x, rest.smax(least).smin(most))
}

/// `x` made normal, its exponent, and whether it has one: it is finite and not zero.
fn normalized<M: Machine>(x: Float<M>) -> (Float<M>, Int<M>, Bool<M>) {
    let (lift, bias) = (x.format().fraction_bits() as i32, x.format().bias());
    let is_subnormal = x.abs().lt(x.smallest_normal());
    let normal = is_subnormal.select(x * 2_f64.powi(lift), x);
    let exponent = (normal.abs().high_word() >> x.exponent_shift()) - bias;
    (normal, is_subnormal.select(exponent - lift, exponent), normal.abs().is_positive_normal())
}

pub fn frexp<M: Machine>(x: Float<M>, ResultWidth(bits): ResultWidth) -> (Float<M>, Int<M>) {
    let (normal, exponent, has_exponent) = normalized(x);
    let sign_and_fraction = normal.high_word() & !x.high_word_of(f64::INFINITY);
    let fraction = normal.with_high_word(sign_and_fraction | x.high_word_of(0.5));
    let (fraction, exponent) = has_exponent.select((fraction, exponent + 1), (x, exponent.like(0)));
    (fraction, exponent.resize_signed(bits))
}

pub fn logb<M: Machine>(x: Float<M>) -> Float<M> {
    let usual = (x.abs().high_word() >> x.exponent_shift()) - x.format().bias();
    let rare = || {
        let (_, exponent, has_exponent) = normalized(x);
        let special = x.eq(0.0).select(x.like(f64::NEG_INFINITY), x.abs());
        has_exponent.select(exponent.signed_to(x.format()), special)
    };
    x.abs().is_positive_normal().if_usual(|| usual.signed_to(x.format()), rare)
}

/// 0 and NaN give the least `int`, as in libdevice.
pub fn ilogb<M: Machine>(x: Float<M>) -> Int<M> {
    let (_, exponent, has_exponent) = normalized(x);
    let special = x.is_infinite().select(exponent.like(i32::MAX), exponent.like(i32::MIN));
    has_exponent.select(exponent, special)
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
