//! `gpu-expand-reductions`: a back end turns a floating-point reduction into scalar operations,
//! even where it then cannot compile those. Such a reduction becomes a chain of that operation,
//! lowered as the math table says. So does one whose operation a later pass has to fix.
//!
//! ```llvm
//! %r = call float @llvm.vector.reduce.fmaximum.v2f32(<2 x float> %v)
//! ; becomes, where there is no llvm.maximum
//! %0 = extractelement <2 x float> %v, i32 0
//! %1 = extractelement <2 x float> %v, i32 1
//! ...
//! %r = select i1 %either_is_nan, float 0x7FF8000000000000, float %greater
//! ```

use gpupasses_bridge::ir::Call;
use gpupasses_routines::numbers::Format;

use crate::analysis::reductions::{reduced_function, unsupported_reduction};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;
use crate::lowering::plain_operation::PlainOperation;
use crate::target::formats::format_of;

register! {
    name: c"gpu-expand-reductions",
    summary: "Expand the floating-point reductions whose scalar operation the back end lacks",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

const REDUCE: &str = "llvm.vector.reduce.";

fn run(cx: &Cx) -> bool {
    expand_unsupported(cx) | expand_for_later_fixes(cx)
}

fn expand_unsupported(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| reduced_function(name).is_some(),
        |call| unsupported_reduction(cx.gpu, *call),
        |reduction, (step, lanes)| {
            cx.remark(reduction, || format!("expanded a reduction by {step}"));
            let target = cx.target(reduction.function());
            let lowering = Lowering::new(cx, &target, step);
            let lane = |index| cx.builder.lane(reduction.operand(0), index);
            (1..lanes).fold(lane(0), |so_far, index| lowering.emit(&[so_far, lane(index)])[0])
        },
    )
}

/// The back end would expand these itself, to operations that other passes have to fix.
fn expand_for_later_fixes(cx: &Cx) -> bool {
    cx.rewrite_intrinsics(
        |name| name.starts_with(REDUCE),
        |call| faulty_step(cx, call),
        |call, (step, lanes)| {
            // A sum or a product has a first term before its vector.
            let mut terms = call.arguments();
            let vector = terms.pop().expect("a vector to reduce");
            terms.extend((0..lanes).map(|lane| cx.builder.lane(vector, lane)));
            let combine = |so_far, term| step.emit_for(cx.builder, call, &[so_far, term]);
            terms.into_iter().reduce(combine).expect("a vector has a lane")
        },
    )
}

fn faulty_step<'c>(cx: &Cx<'c>, call: Call<'c>) -> Option<(PlainOperation, u32)> {
    let step = PlainOperation::named(match call.intrinsic()?.strip_prefix(REDUCE)? {
        "fmin" => "minnum",
        "fmax" => "maxnum",
        "fminimum" => "minimum",
        "fmaximum" => "maximum",
        other => other,
    })?;
    let (format, target) = (format_of(call.ty())?, cx.target(call.function()));
    let is_faulty = target.flushes_arithmetic_wrongly(format)
        || (format == Format::BFloat && !target.converts_bfloat());
    Some((step, call.arguments().last()?.ty().lanes()?)).filter(|_| is_faulty)
}
