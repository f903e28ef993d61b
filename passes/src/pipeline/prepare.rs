//! `gpu-prepare`: the passes that a standard pipeline runs before the optimizer. It would take very
//! long on oversized operations, it benefits from a constant wave size, it would duplicate a call
//! that hides a barrier, its inliner would hide which math came from a vendor library, and on AMDGPU
//! it would crash on variables in address space 0 and lower `printf` for OpenCL's runtime.

use crate::framework::context::Cx;
use crate::framework::options::{NO_RUNTIME, NO_VERIFY, SIZE, WHOLE_PROGRAM};
use crate::framework::registry::register;
use crate::{memory, runtime, symbols, verify, wave};

register! {
    name: c"gpu-prepare",
    summary: "Run the passes that belong before the optimizer",
    parameters: &[SIZE, NO_RUNTIME, WHOLE_PROGRAM, NO_VERIFY],
    scope: Module,
    required: true,
    run,
}

fn run(cx: &Cx) -> bool {
    cx.run_steps(&[
        &symbols::amdgpu_fix_structors::PASS,
        &symbols::amdgpu_fix_globals::PASS,
        &memory::demote_large_aggregates::PASS,
        &verify::check_sizes::PASS,
        &wave::amdgpu_fold_wavesize::PASS,
        &wave::infer_convergent::PASS,
        &runtime::mark_library_math::PASS,
        &runtime::amdgpu_keep_printf::PASS,
    ])
}
