//! `gpu-expand-rounded-truncs`: NVPTX cannot select `llvm.fptrunc.round`, and AMDGPU only for
//! some types and directions. The nearest number is one of the two neighbours, and within one sign
//! the bits count up with the magnitude, so every direction is a comparison and a step away.
//!
//! ```llvm
//! %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
//! ; becomes
//! %nearest = fptrunc float %x to half
//! ...
//! %bits = select i1 %is_too_large, i16 %one_less, i16 %nearest_bits
//! %r = bitcast i16 %bits to half
//! ```

use gpupasses_bridge::ir::{Call, FloatKind};

use crate::emit::Float;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::intrinsics::ROUNDED_TRUNC;

register! {
    name: c"gpu-expand-rounded-truncs",
    summary: "Build llvm.fptrunc.round from the conversion that rounds to nearest",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rounding {
    Nearest,
    NearestAway,
    TowardZero,
    Upward,
    Downward,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| name == ROUNDED_TRUNC,
        |call| {
            let (rounding, from) = (rounding_of(call)?, call.operand(0).ty().float_kind()?);
            let to = call.ty().float_kind().filter(|_| call.ty().has_fixed_size())?;
            (call.ty().lanes().is_some() || !is_native(cx.gpu, from, to, rounding))
                .then_some((to, rounding))
        },
        |call, (to, rounding)| {
            // Neither 16-bit type converts to the other.
            let one =
                |x: &[_]| vec![round(Float::new(cx.builder, x[0]).widened(), to, rounding).value];
            cx.builder.each_lane(call.ty().lanes(), &[call.operand(0)], one)[0]
        },
    )
}

fn rounding_of(call: Call) -> Option<Rounding> {
    Some(match call.operand(1).as_metadata_text()?.strip_prefix("round.")? {
        "tonearest" => Rounding::Nearest,
        "tonearestaway" => Rounding::NearestAway,
        "towardzero" => Rounding::TowardZero,
        "upward" => Rounding::Upward,
        "downward" => Rounding::Downward,
        _ => return None,
    })
}

fn is_native(gpu: Gpu, from: FloatKind, to: FloatKind, rounding: Rounding) -> bool {
    use FloatKind::{Double, Float as Single, Half};
    match (gpu, from, to) {
        (Gpu::Nvptx, ..) => false,
        _ if gpu.has(Fault::FewRoundedTruncs) => {
            let is_directed = matches!(rounding, Rounding::Upward | Rounding::Downward);
            (from, to) == (Single, Half) && is_directed
        }
        (_, Single, Half) | (_, Double, Single) => rounding != Rounding::NearestAway,
        _ => false,
    }
}

fn round<'c>(x: Float<'c>, to: FloatKind, rounding: Rounding) -> Float<'c> {
    let nearest = x.to(to);
    if rounding == Rounding::Nearest {
        return nearest;
    }
    // A NaN fails every ordered comparison, and so keeps its bits.
    let magnitude = |narrow: Float<'c>| narrow.to(x.kind()).abs();
    let bits = nearest.to_bits();
    let inner = magnitude(nearest).gt(x.abs()).select(bits - 1, bits);
    let below = || magnitude(inner.as_float(to));
    let bits = match rounding {
        Rounding::Upward => (below().lt(x.abs()) & x.gt(0.0)).select(inner + 1, inner),
        Rounding::Downward => (below().lt(x.abs()) & x.lt(0.0)).select(inner + 1, inner),
        Rounding::NearestAway => {
            let above = magnitude((inner + 1).as_float(to));
            (x.abs() - below()).eq(above - x.abs()).select(inner + 1, bits)
        }
        Rounding::TowardZero | Rounding::Nearest => inner,
    };
    bits.as_float(to)
}
