//! The passes for atomic operations and fences.

pub mod fix_sync_scopes;
pub mod fix_vector_atomics;
pub mod lower_stack_atomics;
pub mod nvptx_expand_orderings;
pub mod nvptx_lower_atomics;
mod stack_access;
