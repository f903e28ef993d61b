//! `gpu-legalize`: every pass, in the order in which each leaves work only for later ones.

use super::{
    arithmetic, clean_up, expand_powi, fix_ballot, fold_wavesize, link_libs, lower_math, prepare,
    promote_bfloat, repairs, verify,
};
use crate::context::Cx;
use crate::options::{
    LIBDEVICE, NO_LIBM, NO_RUNTIME, NO_VERIFY, ROCM, SIZE, VENDOR, WHOLE_PROGRAM,
};
use crate::registry::register;

register! {
    name: c"gpu-legalize",
    summary: "Run all the passes in order, with the clean-up that makes the result fast",
    parameters: &[SIZE, VENDOR, LIBDEVICE, ROCM, NO_LIBM, NO_RUNTIME, WHOLE_PROGRAM, NO_VERIFY],
    on_functions: false,
    run,
}

fn run(cx: &Cx) -> bool {
    let mut changed = cx.run_steps(&[&prepare::PASS, &fix_ballot::PASS]);
    changed |= cx.run_steps(repairs::STEPS);
    changed |= cx.run_steps(arithmetic::STEPS);
    changed |= cx.run_steps(&[&expand_powi::PASS, &lower_math::PASS]);
    if cx.run_steps(&[&link_libs::PASS]) {
        changed = true;
        // Library code has wave-size tests and math of its own, which may need the library again.
        cx.run_steps(&[&fold_wavesize::PASS, &fix_ballot::PASS]);
        if cx.run_steps(&[&lower_math::PASS]) {
            cx.run_steps(&[&link_libs::PASS]);
        }
    }
    changed |= cx.run_steps(&[&clean_up::PASS, &promote_bfloat::PASS]);
    if !cx.options.no_verify {
        changed |= cx.run_steps(&[&verify::PASS]);
    }
    changed
}
