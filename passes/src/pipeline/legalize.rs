//! `gpu-legalize`: runs every fix, ordered so that none creates work for an earlier one.

use super::prepare;
use crate::framework::context::Cx;
use crate::framework::options::{
    LIBDEVICE, NO_LIBM, NO_OPTIMIZE, NO_RUNTIME, NO_VERIFY, PORTABLE, RELAXED_ATOMICS, ROCM, SIZE,
    VENDOR, WHOLE_PROGRAM,
};
use crate::framework::registry::{Pass, register};
use crate::{atomics, calls, integer, math, memory, optimize, runtime, symbols, verify, wave};

register! {
    name: c"gpu-legalize",
    summary: "Run all the passes in order, with the clean-up that makes the result fast",
    parameters: &[SIZE, VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_LIBM, NO_RUNTIME, WHOLE_PROGRAM, NO_VERIFY, RELAXED_ATOMICS, NO_OPTIMIZE],
    scope: Module,
    required: true,
    run,
}

/// The passes that precede linking.
static LOWERING: &[&Pass] = &[
    &prepare::PASS,
    &calls::call_trap_handlers::PASS,
    // What these add needs the fixes like any other code.
    &runtime::lower_static_guards::PASS,
    &runtime::supply_runtime::PASS,
    &runtime::nvptx_add_init_kernel::PASS,
    &symbols::nvptx_avoid_shadowing::PASS,
    // AMD's services and the new indirect calls are convergent, and so now are their callers.
    &wave::infer_convergent::PASS,
    &wave::amdgpu_fix_ballot::PASS,
    &wave::nvptx_sync_warp_operations::PASS,
    &memory::expand_shared_tables::PASS,
    &memory::amdgpu_fix_allocas::PASS,
    &memory::nvptx_align_dynamic_allocas::PASS,
    &calls::drop_host_attributes::PASS,
    &calls::fix_conventions::PASS,
    &calls::number_labels::PASS,
    &symbols::nvptx_fix_globals::PASS,
    // This renames definitions and makes calls direct, so it precedes the passes that fix names and
    // signatures.
    &symbols::resolve_aliases::PASS,
    &calls::fix_call_types::PASS,
    &calls::copy_large_arguments::PASS,
    &symbols::nvptx_fold_offsets::PASS,
    &symbols::nvptx_fix_names::PASS,
    &symbols::amdgpu_fix_visibility::PASS,
    &calls::nvptx_fix_signatures::PASS,
    &calls::fix_empty_asm::PASS,
    &math::drop_predicates::PASS,
    &math::expand_vector_intrinsics::PASS,
    &integer::fix_bool_conversions::PASS,
    &integer::nvptx_expand_bool_compares::PASS,
    &memory::nvptx_fix_large_copies::PASS,
    &memory::nvptx_fix_memmove::PASS,
    &memory::nvptx_fix_odd_stores::PASS,
    &memory::split_pointer_casts::PASS,
    // Each of these five leaves fewer kinds of atomic for the next.
    &atomics::fix_sync_scopes::PASS,
    &atomics::lower_stack_atomics::PASS,
    &atomics::fix_vector_atomics::PASS,
    &atomics::nvptx_lower_atomics::PASS,
    &atomics::nvptx_expand_orderings::PASS,
    &math::relax_strict_fp::PASS,
    // Predicated and constrained operations have become ordinary ones since the first check.
    &verify::check_sizes::PASS,
    &math::expand_rounded_truncs::PASS,
    &math::lower_vendor_calls::PASS,
    &math::lower_libm::PASS,
    &math::expand_reductions::PASS,
    &integer::expand_wide_int::PASS,
    &math::nvptx_expand_powi::PASS,
    &math::lower_math::PASS,
];

/// The passes that follow linking. Library code needs these fixes too, and the last ones depend on
/// what surrounds an instruction once it is inlined.
static FINISHING: &[&Pass] = &[
    &optimize::clean_up::PASS,
    // Routines and libraries have added their own constants.
    &memory::nvptx_move_constant_tables::PASS,
    // Lowering has added calls, whose arguments have names too.
    &symbols::nvptx_avoid_shadowing::PASS,
    // Expanded code may have split the entry block before an alloca.
    &memory::amdgpu_fix_allocas::PASS,
    &memory::amdgpu_fix_dynamic_allocas::PASS,
    &memory::amdgpu_fix_stack_offsets::PASS,
    &runtime::amdgpu_fix_realtime::PASS,
    &math::fix_double_rounding::PASS,
    &math::nvptx_fix_flushing::PASS,
    &math::promote_bfloat::PASS,
    &math::amdgpu_fix_narrowed_products::PASS,
    &math::fix_sign_operations::PASS,
    &math::nvptx_fix_narrowing_stores::PASS,
    &math::amdgpu_fix_narrowed_signs::PASS,
    &math::amdgpu_fix_constant_lanes::PASS,
    &math::amdgpu_avoid_true16::PASS,
    &integer::amdgpu_fix_short_division::PASS,
    &integer::amdgpu_fix_leading_zeros::PASS,
    &integer::nvptx_split_packed_adds::PASS,
    &integer::nvptx_fix_widened_shifts::PASS,
    &wave::amdgpu_fix_loop_exits::PASS,
];

fn run(cx: &Cx) -> bool {
    let mut changed = cx.run_steps(LOWERING);
    if cx.run_steps(&[&runtime::link_libs::PASS]) {
        changed = true;
        // Library code has wave-size tests and math of its own, which may need the library again.
        cx.run_steps(&[&wave::amdgpu_fold_wavesize::PASS, &wave::amdgpu_fix_ballot::PASS]);
        if cx.run_steps(&[&math::lower_math::PASS]) {
            cx.run_steps(&[&runtime::link_libs::PASS]);
        }
    }
    changed |= cx.run_steps(FINISHING);
    if !cx.options.no_verify {
        changed |= cx.run_steps(&[&verify::gpu_verify::PASS]);
    }
    changed
}
