//! The passes for stack slots, copies, stores and pointer casts.

pub mod amdgpu_fix_allocas;
pub mod amdgpu_fix_dynamic_allocas;
pub mod amdgpu_fix_stack_offsets;
pub mod demote_large_aggregates;
pub mod expand_shared_tables;
pub mod nvptx_align_dynamic_allocas;
pub mod nvptx_fix_large_copies;
pub mod nvptx_fix_memmove;
pub mod nvptx_fix_odd_stores;
pub mod nvptx_move_constant_tables;
pub mod split_pointer_casts;
