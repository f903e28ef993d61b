//! The passes that provide definitions for undefined functions: those of the C runtime, and those
//! of the vendors' libraries.

pub mod link_libs;
pub mod mark_library_math;
pub mod supply_runtime;
