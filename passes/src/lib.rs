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

// What passes are built from. Each module uses only those in the paragraphs above it.
mod target;

mod analysis;

mod framework;

mod emit;
mod transform;

mod libraries;

mod lowering;

// The passes, by concern. No group uses another.
mod atomics;
mod calls;
mod integer;
mod math;
mod memory;
mod optimize;
mod runtime;
mod symbols;
mod verify;
mod wave;

mod pipeline;

mod api;
#[cfg(test)]
mod manual;

pub use api::embed::{Error, MachineRef, ModuleRef, run};
#[doc(hidden)]
pub use api::tooling;

#[cfg(test)]
gpupasses_bridge::link_llvm!();
