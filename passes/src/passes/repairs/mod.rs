//! Passes that rewrite data, symbols and instructions that a back end mishandles.

mod align_dynamic_allocas;
mod drop_host_attributes;
mod expand_bool_compares;
mod expand_orderings;
pub mod fix_allocas;
mod fix_bool_conversions;
mod fix_empty_asm;
mod fix_globals;
mod fix_large_copies;
mod fix_memmove;
mod fix_names;
mod fix_signatures;
mod fix_sync_scopes;
mod fix_vector_atomics;
mod fix_visibility;
mod lower_stack_atomics;
mod resolve_aliases;

// What those passes and `gpu-verify` know about the back ends.
mod carrier;
pub mod constraints;
pub mod faults;
pub mod kernels;
pub mod spaces;
mod stack_pointers;

use crate::registry::Pass;

pub static STEPS: &[&Pass] = &[
    &fix_allocas::PASS,
    &align_dynamic_allocas::PASS,
    &drop_host_attributes::PASS,
    &fix_globals::PASS,
    // Calls through an alias become direct, and its name moves, before either is looked at.
    &resolve_aliases::PASS,
    &fix_names::PASS,
    &fix_visibility::PASS,
    &fix_signatures::PASS,
    &fix_empty_asm::PASS,
    &fix_bool_conversions::PASS,
    &expand_bool_compares::PASS,
    &fix_large_copies::PASS,
    &fix_memmove::PASS,
    // Each of these leaves fewer kinds of atomic for the next.
    &fix_sync_scopes::PASS,
    &lower_stack_atomics::PASS,
    &fix_vector_atomics::PASS,
    &expand_orderings::PASS,
];
