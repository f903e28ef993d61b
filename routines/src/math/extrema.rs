//! The minima and maxima of IEEE 754-2019, in which -0 is less than +0, and `fdim`.

use super::{Function, Library};
use crate::numbers::{Bool, Float, Machine};

/// `fmin` or `fmax`, with -0 below +0. Equal operands differ at most in their sign bit.
fn order_zeros<M: Library>(function: Function, x: Float<M>, y: Float<M>) -> Float<M> {
    let (x_bits, y_bits) = (x.to_bits(), y.to_bits());
    let tie = if function == Function::Fmin { x_bits | y_bits } else { x_bits & y_bits };
    x.eq(y).select(tie.as_float(x.format()), x.call_with(function, y))
}

fn propagate_nan<M: Library>(function: Function, x: Float<M>, y: Float<M>) -> Float<M> {
    x.unordered(y).select(x.like(f64::NAN), order_zeros(function, x, y))
}

pub fn minimum<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    propagate_nan(Function::Fmin, x, y)
}

pub fn maximum<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    propagate_nan(Function::Fmax, x, y)
}

pub fn minimum_number<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    order_zeros(Function::Fmin, x, y)
}

pub fn maximum_number<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    order_zeros(Function::Fmax, x, y)
}

pub fn fdim<M: Machine>(x: Float<M>, y: Float<M>) -> Float<M> {
    x.le(y).select(x.like(0.0), x - y)
}

/// The operand whose magnitude `prefers` picks. Where it picks neither, as for equal magnitudes or a
/// NaN, `tie` decides. Exact.
fn by_magnitude<M: Library>(
    x: Float<M>,
    y: Float<M>,
    prefers: fn(Float<M>, Float<M>) -> Bool<M>,
    tie: Function,
) -> Float<M> {
    let y_or_tie = prefers(y.abs(), x.abs()).select(y, x.call_with(tie, y));
    prefers(x.abs(), y.abs()).select(x, y_or_tie)
}

pub fn minimum_magnitude<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_magnitude(x, y, Float::lt, Function::Minimum)
}

pub fn maximum_magnitude<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_magnitude(x, y, Float::gt, Function::Maximum)
}

pub fn minimum_magnitude_number<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_magnitude(x, y, Float::lt, Function::MinimumNum)
}

pub fn maximum_magnitude_number<M: Library>(x: Float<M>, y: Float<M>) -> Float<M> {
    by_magnitude(x, y, Float::gt, Function::MaximumNum)
}
