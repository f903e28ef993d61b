//! The passes that define what a module calls and lacks: runtime functions and the vendors' libraries.

pub mod link_libs;
pub mod mark_library_math;
pub mod supply_runtime;
