//! The entry points: the LLVM plugin, the C API and the Rust API.

#[warn(missing_docs)]
pub mod embed;
#[allow(unsafe_code)]
mod exports;
mod plugin;
pub mod tooling;
