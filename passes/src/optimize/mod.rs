//! The passes that make correct code faster or smaller.

pub mod amdgpu_mark_unsafe_atomics;
pub mod clean_up;
mod division;
pub mod expand_copies;
pub mod nvptx_align_local_arrays;
pub mod nvptx_branch_selects;
pub mod nvptx_copy_parameters;
mod nvptx_cost;
pub mod nvptx_expand_int64_division;
pub mod nvptx_keep_rare_branches;
pub mod nvptx_merge_byte_loads;
pub mod nvptx_narrow_offsets;
pub mod nvptx_pool_constants;
pub mod nvptx_promote_local_arrays;
pub mod nvptx_recognize_libdevice;
pub mod nvptx_reduce_float_division;
pub mod nvptx_relax_cuda_cas;
pub mod nvptx_sink_selects;
pub mod nvptx_unroll_loops;
pub mod nvptx_unswitch_loops;
pub mod price_loops;
mod rare_blocks;
pub mod reduce_int_division;
pub mod specialize_pow;
mod unroll_metadata;
