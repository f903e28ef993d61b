//! `nvptx-expand-powi`: NVPTX has no lowering for `llvm.powi`, except for a small constant exponent
//! in a function that is not optimized for size. A constant becomes a chain of multiplications, and
//! any other exponent a loop.
//!
//! ```llvm
//! %r = call float @llvm.powi.f32.i32(float %x, i32 3)
//! ; becomes
//! %0 = fmul float %x, %x
//! %r = fmul float %0, %x
//! ```

use gpupasses_routines::math::Function;

use crate::analysis::math_operation::Operation;
use crate::framework::context::Cx;
use crate::framework::options::PORTABLE;
use crate::framework::registry::register;
use crate::lowering::math::Lowering;
use crate::target::Gpu;

register! {
    name: c"nvptx-expand-powi",
    summary: "Turn llvm.powi into multiplications, with no library",
    parameters: &[PORTABLE],
    scope: Function,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.gpu == Gpu::Nvptx
        && cx.rewrite_intrinsics(
            |name| Function::Powi.row().intrinsic == Some(name),
            |call| {
                let power = Operation::of(*call)?;
                cx.remark(call, || format!("expanded {power} into multiplications"));
                Some(power)
            },
            |call, power| Lowering::new(cx, &cx.target(call.function()), power).emit_for(*call),
        )
}
