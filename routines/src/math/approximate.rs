//! What `afn` allows: NVIDIA's approximation instructions, with no reduction and no correction.
//! The operands are `float`s or of a 16-bit format.

use std::f64::consts::{LN_2, LOG2_10, LOG2_E, LOG10_2};

use super::{Library, integer_power};
use crate::numbers::{Float, Hardware, Int, hardware};

pub fn sin<M: Hardware>(x: Float<M>) -> Float<M> {
    hardware::sin(x.widened()).to(x.format())
}

pub fn cos<M: Hardware>(x: Float<M>) -> Float<M> {
    hardware::cos(x.widened()).to(x.format())
}

pub fn sin_cos<M: Hardware>(x: Float<M>) -> (Float<M>, Float<M>) {
    (sin(x), cos(x))
}

pub fn tan<M: Hardware>(x: Float<M>) -> Float<M> {
    let wide = x.widened();
    (hardware::sin(wide) * hardware::reciprocal(hardware::cos(wide))).to(x.format())
}

/// The instruction flushes a subnormal result. Squaring the result's root is the cheapest cure.
fn exponential<M: Hardware + Library>(x: Float<M>, log2_of_base: f64) -> Float<M> {
    if x.machine.flushes_subnormals(x.format()) {
        return hardware::exp2(x * log2_of_base);
    }
    let root = hardware::exp2(x * (log2_of_base / 2.0));
    root * root
}

pub fn exp<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    exponential(x, LOG2_E)
}

pub fn exp10<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    exponential(x, LOG2_10)
}

pub fn log2<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    let flushes = x.machine.flushes_subnormals(x.format());
    if flushes { hardware::log2(x) } else { hardware::log2_with_subnormals(x) }
}

pub fn log<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    log2(x) * LN_2
}

pub fn log10<M: Hardware + Library>(x: Float<M>) -> Float<M> {
    log2(x) * LOG10_2
}

/// 2^(n log2 |x|), with the sign of an odd power. A known exponent is faster by products.
pub fn powi<M: Hardware + Library>(x: Float<M>, n: Int<M>) -> Float<M> {
    if x.machine.known_value(n).is_some() {
        return integer_power::powi(x, n);
    }
    // The logarithm of 0 is infinite, whatever the caller has promised of the power.
    x.machine.allowing_infinities(|| {
        let wide = x.widened();
        let exponent = n.saturate_to_c_int().signed_to(wide.format()) * log2(wide.abs());
        let magnitude = hardware::exp2(n.eq(0).select(wide.like(0.0), exponent));
        magnitude.negate_by_bit(n.resize_unsigned(32) & (wide.to_bits() >> 31), 0).to(x.format())
    })
}
