//! `gpu-expand-reductions`: a back end turns a floating-point reduction into scalar operations,
//! even where it then cannot compile those. Such a reduction becomes a chain of that operation,
//! lowered as the math table says.
//!
//! ```llvm
//! %r = call float @llvm.vector.reduce.fmaximum.v2f32(<2 x float> %v)
//! ; becomes, where there is no llvm.maximum
//! %0 = extractelement <2 x float> %v, i32 0
//! %1 = extractelement <2 x float> %v, i32 1
//! ...
//! %r = select i1 %either_is_nan, float 0x7FF8000000000000, float %greater
//! ```

use crate::analysis::reductions::{reduced_function, unsupported_reduction};
use crate::framework::context::Cx;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;

register! {
    name: c"gpu-expand-reductions",
    summary: "Expand the floating-point reductions whose scalar operation the back end lacks",
    parameters: &[],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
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
