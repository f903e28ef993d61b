//! `gpu-prepare`: the passes that a standard pipeline runs first, since the optimizer gains
//! from their result or would destroy what they need.

use super::{fold_wavesize, mark_library_math};
use crate::context::Cx;
use crate::options::SIZE;
use crate::registry::register;

register! {
    name: c"gpu-prepare",
    summary: "Run the passes that belong before the optimizer",
    parameters: &[SIZE],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.run_steps(&[&fold_wavesize::PASS, &mark_library_math::PASS])
}
