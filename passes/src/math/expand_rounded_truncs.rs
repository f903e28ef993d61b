//! `gpu-expand-rounded-truncs`: NVPTX cannot select `llvm.fptrunc.round`, and AMDGPU only for
//! some types and directions. This pass rounds to nearest, and moves to the other neighbour where
//! that went the wrong way.
//!
//! ```llvm
//! %r = call half @llvm.fptrunc.round.f16.f32(float %x, metadata !"round.towardzero")
//! ; becomes
//! %nearest = fptrunc float %x to half
//! ...
//! %bits = select i1 %is_too_large, i16 %one_less, i16 %nearest_bits
//! %r = bitcast i16 %bits to half
//! ```

use gpupasses_bridge::ir::Call;
use gpupasses_routines::conversion::{Rounding, narrow};
use gpupasses_routines::numbers::Format;

use crate::emit::Float;
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::target::Gpu;
use crate::target::faults::Fault;
use crate::target::formats::format_of;
use crate::target::intrinsics::ROUNDED_TRUNC;

register! {
    name: c"gpu-expand-rounded-truncs",
    summary: "Build llvm.fptrunc.round from the conversion that rounds to nearest",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| name == ROUNDED_TRUNC,
        |call| {
            let (rounding, from) = (rounding_of(call)?, format_of(call.operand(0).ty())?);
            let to = format_of(call.ty()).filter(|_| call.ty().has_fixed_size())?;
            (call.ty().lanes().is_some() || !is_native(cx.gpu, from, to, rounding))
                .then_some((to, rounding))
        },
        |call, (to, rounding)| {
            // Neither 16-bit type converts to the other.
            let one =
                |x: &[_]| vec![narrow(Float::new(cx.builder, x[0]).widened(), to, rounding).value];
            cx.builder.each_lane(call.ty().lanes(), &[call.operand(0)], one)[0]
        },
    )
}

fn rounding_of(call: Call) -> Option<Rounding> {
    Some(match call.operand(1).as_metadata_text()?.strip_prefix("round.")? {
        "tonearest" => Rounding::NearestEven,
        "tonearestaway" => Rounding::NearestAway,
        "towardzero" => Rounding::TowardZero,
        "upward" => Rounding::Upward,
        "downward" => Rounding::Downward,
        _ => return None,
    })
}

fn is_native(gpu: Gpu, from: Format, to: Format, rounding: Rounding) -> bool {
    use Format::{Double, Half, Single};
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
