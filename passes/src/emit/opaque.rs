//! Values that neither the optimizer nor a back end can look into. They cost no instruction.

use gpupasses_bridge::ir::{Builder, Value};
use gpupasses_routines::numbers::Format;

use super::{Float, Int};

/// `value`, a floating-point number or vector, as something that combines with nothing.
pub fn fence<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    builder.intrinsic("llvm.arithmetic.fence", &[value.ty()], &[value])
}

/// The same for each defined lane by itself, so that the back end still drops the unused ones.
pub fn fence_lanes<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    let Some(count) = value.ty().lanes() else { return fence(builder, value) };
    let lanes: Vec<_> = (0..count)
        .map(|index| builder.lane(value, index))
        .map(|lane| if lane.is_undefined() { lane } else { fence(builder, lane) })
        .collect();
    builder.vector(&lanes)
}

/// A scalar with only the sign bit of `format` set. It is made from 2.0, which has only the next
/// bit set, because LLVM deduces the bits of a zero even through a fence.
pub fn sign_bit(builder: Builder, format: Format) -> Int {
    let wide = format.widened();
    let two = fence(builder, Float::constant(builder.into(), wide, 2.0).value);
    let bits = Float::new(builder, two).to_bits();
    match format.bits() {
        16 => (bits >> 15).resize_unsigned(16),
        _ => bits << 1,
    }
}
