//! Values that neither the optimizer nor a back end can look into.

use gpupasses_bridge::ir::{Builder, Instruction, Value};
use gpupasses_routines::numbers::Format;

use super::{Float, Int};

const FENCE: &str = "llvm.arithmetic.fence";

/// A floating-point constant, as something that combines with nothing. It costs no instruction.
pub fn fence<'c>(builder: Builder<'c>, constant: Value<'c>) -> Value<'c> {
    // AMDGPU reports an illegal copy for a fence around a uniform value that it has computed.
    assert!(constant.is_constant(), "only a constant can be fenced");
    builder.intrinsic(FENCE, &[constant.ty()], &[constant])
}

/// The same for any floating-point value, which only NVPTX allows.
pub fn nvptx_fence<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    builder.intrinsic(FENCE, &[value.ty()], &[value])
}

pub fn is_fence(instruction: Instruction) -> bool {
    instruction.intrinsic() == Some(FENCE)
}

/// Any number or vector of at most 32 bits a lane, as something that combines with nothing. It
/// costs an `xor` with a zero that LLVM does not know.
pub fn hide<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    let format = Float::new(builder, value).format();
    let zero = (sign_bit(builder, Format::Single) << 1).resize_unsigned(format.bits());
    builder.each_lane(value.ty().lanes(), &[value], |lane| {
        vec![(Float::new(builder, lane[0]).to_bits() ^ zero).as_float(format).value]
    })[0]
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
