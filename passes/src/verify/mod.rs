//! The passes that change nothing, and report what a back end cannot compile.

pub mod check_sizes;
pub mod gpu_verify;
