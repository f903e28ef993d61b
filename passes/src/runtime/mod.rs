//! The passes that provide definitions for undefined functions: those of the C runtime, and those
//! of the vendors' libraries.

pub mod amdgpu_fix_realtime;
pub mod amdgpu_keep_printf;
pub mod link_libs;
pub mod lower_static_guards;
pub mod mark_library_math;
pub mod nvptx_add_init_kernel;
mod ownership;
pub mod supply_runtime;
