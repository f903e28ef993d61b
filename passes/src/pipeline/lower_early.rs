//! `gpu-lower-early`: the math passes, which a standard pipeline runs after constants have been
//! folded and before loops are unrolled. The rest of the optimizer then sees what each call really
//! costs, and can hoist and simplify its parts. Under `portable` they also run first of all, before
//! LLVM can fold a call with the host's libm.

use crate::framework::context::Cx;
use crate::framework::options::{
    LIBDEVICE, NO_LIBM, NO_VERIFY, PORTABLE, ROCM, SIZE, VENDOR, WHOLE_PROGRAM,
};
use crate::framework::registry::register;
use crate::{math, optimize, runtime};

register! {
    name: c"gpu-lower-early",
    summary: "Run the passes that belong between simplification and unrolling",
    parameters: &[SIZE, VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_LIBM, WHOLE_PROGRAM, NO_VERIFY],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.run_steps(&[
        &math::lower_vendor_calls::PASS,
        &math::lower_libm::PASS,
        &math::lower_math::PASS,
        &runtime::link_libs::PASS,
        &optimize::clean_up::PASS,
    ])
}
