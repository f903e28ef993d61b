//! `gpu-prepare`: the passes that a standard pipeline runs first, since the optimizer gains
//! from their result, would destroy what they need, or would choke on what they refuse.

use super::{check_sizes, fold_wavesize, mark_library_math};
use crate::context::Cx;
use crate::options::{NO_VERIFY, SIZE};
use crate::registry::register;

register! {
    name: c"gpu-prepare",
    summary: "Run the passes that belong before the optimizer",
    parameters: &[SIZE, NO_VERIFY],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.run_steps(&[&check_sizes::PASS, &fold_wavesize::PASS, &mark_library_math::PASS])
}
