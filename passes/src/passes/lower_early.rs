//! `gpu-lower-early`: the math passes, as a standard pipeline runs them once constants have
//! folded and before loops are unrolled. The rest of the optimizer then sees what each call
//! really costs, and can hoist and simplify its parts.

use super::{clean_up, link_libs, lower_libm, lower_math};
use crate::context::Cx;
use crate::options::{LIBDEVICE, NO_LIBM, NO_VERIFY, ROCM, SIZE, VENDOR};
use crate::registry::register;

register! {
    name: c"gpu-lower-early",
    summary: "Run the passes that belong between simplification and unrolling",
    parameters: &[SIZE, VENDOR, LIBDEVICE, ROCM, NO_LIBM, NO_VERIFY],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.run_steps(&[&lower_libm::PASS, &lower_math::PASS, &link_libs::PASS, &clean_up::PASS])
}
