//! The passes for signatures, calling conventions, function attributes and inline assembly.

pub mod call_trap_handlers;
pub mod copy_large_arguments;
pub mod drop_host_attributes;
pub mod fix_call_types;
pub mod fix_conventions;
pub mod fix_empty_asm;
pub mod number_labels;
pub mod nvptx_fix_signatures;
