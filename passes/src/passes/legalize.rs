//! `gpu-legalize`: every pass, in the order in which each leaves work only for later ones.

use super::*;
use crate::context::Cx;
use crate::options::{
    LIBDEVICE, NO_LIBM, NO_RUNTIME, NO_VERIFY, ROCM, SIZE, VENDOR, WHOLE_PROGRAM,
};
use crate::registry::{Pass, register};

register! {
    name: c"gpu-legalize",
    summary: "Run all the passes in order, with the clean-up that makes the result fast",
    parameters: &[SIZE, VENDOR, LIBDEVICE, ROCM, NO_LIBM, NO_RUNTIME, WHOLE_PROGRAM, NO_VERIFY],
    on_functions: false,
    run,
}

/// The passes that precede linking.
static LOWERING: &[&Pass] = &[
    &prepare::PASS,
    &fix_ballot::PASS,
    &fix_allocas::PASS,
    &align_dynamic_allocas::PASS,
    &drop_host_attributes::PASS,
    &fix_conventions::PASS,
    &fix_globals::PASS,
    // Calls through an alias become direct, and its name moves, before either is looked at.
    &resolve_aliases::PASS,
    &fix_names::PASS,
    &fix_visibility::PASS,
    &fix_signatures::PASS,
    &fix_empty_asm::PASS,
    &drop_predicates::PASS,
    &fix_bool_conversions::PASS,
    &expand_bool_compares::PASS,
    &fix_large_copies::PASS,
    &fix_memmove::PASS,
    &fix_odd_stores::PASS,
    &split_pointer_casts::PASS,
    // Each of these four leaves fewer kinds of atomic for the next.
    &fix_sync_scopes::PASS,
    &lower_stack_atomics::PASS,
    &fix_vector_atomics::PASS,
    &expand_orderings::PASS,
    &relax_strict_fp::PASS,
    // Predicated and constrained operations have become ordinary ones since the first check.
    &check_sizes::PASS,
    &expand_rounded_truncs::PASS,
    &supply_runtime::PASS,
    &lower_libm::PASS,
    &expand_reductions::PASS,
    &expand_wide_int::PASS,
    &expand_powi::PASS,
    &lower_math::PASS,
];

fn run(cx: &Cx) -> bool {
    let mut changed = cx.run_steps(LOWERING);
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
