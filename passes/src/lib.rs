//! LLVM passes that make ordinary IR compile, and compute the right values, on NVIDIA and
//! AMD GPUs.
//!
//! Most hosts load the crate as the plugin `libgpupasses.so`. A compiler written in Rust can
//! depend on it instead, and call [`run`] on a module in memory. The crate links no LLVM itself:
//! it uses the one in your program, which must be the major version that `LLVM_CONFIG` chose
//! when the crate was built.
//!
//! ```no_run
//! # gpupasses_bridge::link_llvm!();
//! # fn legalize(module: std::ptr::NonNull<std::ffi::c_void>) -> Result<(), gpupasses::Error> {
//! // SAFETY: `module` is a live `LLVMModuleRef`, whose context no other thread uses.
//! let module = unsafe { gpupasses::ModuleRef::from_raw(module) };
//! gpupasses::run(module, None, "default<O2>", Some("whole-program"))
//! # }
//! ```

#![deny(unsafe_code)]

mod analysis;
mod backend;
mod context;
#[warn(missing_docs)]
mod embed;
#[allow(unsafe_code)]
mod exports;
mod expr;
mod invocation;
#[cfg(test)]
mod manual;
mod math;
mod options;
mod ordinary;
mod passes;
mod plugin;
mod propagate;
mod registry;
mod report;
mod supplied;
mod target;
#[doc(hidden)]
pub mod tooling;
mod vendor;
mod wave;
mod wide_int;

pub use embed::{Error, MachineRef, ModuleRef, run};

#[cfg(test)]
gpupasses_bridge::link_llvm!();
