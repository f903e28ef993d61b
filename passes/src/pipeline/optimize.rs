//! `gpu-optimize`: runs the speed passes. A standard pipeline gets each list below at its own point
//! instead, with LLVM's passes in between.

use super::lower_early;
use crate::framework::context::Cx;
use crate::framework::options::{
    LIBDEVICE, NO_LIBM, NO_VERIFY, PORTABLE, ROCM, SIZE, VENDOR, WHOLE_PROGRAM,
};
use crate::framework::registry::{Pass, register};
use crate::{memory, optimize};

register! {
    name: c"gpu-optimize",
    summary: "Run the speed passes in order, and lower math in between",
    parameters: &[SIZE, VENDOR, PORTABLE, LIBDEVICE, ROCM, NO_LIBM, WHOLE_PROGRAM, NO_VERIFY],
    scope: Module,
    required: false,
    run,
}

/// These read what inlining hides: calls of a linked library, and a function's own attributes.
pub static BEFORE_INLINING: &[&Pass] = &[
    &optimize::nvptx_recognize_libdevice::PASS,
    &optimize::nvptx_relax_cuda_cas::PASS,
    &optimize::amdgpu_mark_unsafe_atomics::PASS,
];

/// Constants have been propagated, and math is still intrinsics.
pub static BEFORE_LOWERING: &[&Pass] = &[&optimize::specialize_pow::PASS];

/// Code has its real size, and LLVM has yet to unroll it.
pub static AFTER_LOWERING: &[&Pass] = &[
    &optimize::nvptx_copy_parameters::PASS,
    &optimize::nvptx_sink_selects::PASS,
    &optimize::nvptx_unswitch_loops::PASS,
    &optimize::nvptx_unroll_loops::PASS,
];

/// These leave code that LLVM's optimizer would undo or understand less well, so they wait for the
/// link if one follows.
pub static LAST: &[&Pass] = &[
    &optimize::nvptx_branch_selects::PASS,
    &optimize::nvptx_reduce_float_division::PASS,
    &optimize::reduce_int_division::PASS,
    &optimize::nvptx_expand_int64_division::PASS,
    // Ahead of its turn in `gpu-legalize`, so that the copies which it makes are expanded too.
    &memory::nvptx_fix_large_copies::PASS,
    &optimize::nvptx_promote_local_arrays::PASS,
    &optimize::nvptx_align_local_arrays::PASS,
    &optimize::nvptx_merge_byte_loads::PASS,
    &optimize::expand_copies::PASS,
    &optimize::nvptx_narrow_offsets::PASS,
    // Also ahead of its turn, so that the pool gets the room which it frees.
    &memory::nvptx_move_constant_tables::PASS,
    &optimize::nvptx_pool_constants::PASS,
    &optimize::nvptx_keep_rare_branches::PASS,
];

fn run(cx: &Cx) -> bool {
    let stages = [BEFORE_INLINING, BEFORE_LOWERING, &[&lower_early::PASS], AFTER_LOWERING, LAST];
    cx.run_steps(&stages.concat())
}
