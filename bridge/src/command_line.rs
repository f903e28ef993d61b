//! Reads the options that the host has given LLVM. Nothing here sets one.

use crate::ffi::Sink;

unsafe extern "C" {
    fn gp_option_code_object_version(out: &mut u32) -> bool;
    fn gp_option_global_isel() -> bool;
    fn gp_option_reflect_settings(out: Sink);
}

/// The value of `-amdhsa-code-object-version`, if it was given.
pub fn code_object_version() -> Option<u32> {
    let mut version = 0;
    llvm!(gp_option_code_object_version(&mut version)).then_some(version)
}

/// Whether `-global-isel` has chosen the other instruction selector.
pub fn uses_global_isel() -> bool {
    llvm!(gp_option_global_isel())
}

/// The value of each `-nvvm-reflect-add`, in order: `NAME=NUMBER`.
pub fn reflect_settings() -> Vec<String> {
    let mut lines = String::new();
    llvm!(gp_option_reflect_settings(Sink::new(&mut lines)));
    lines.lines().map(str::to_owned).collect()
}
