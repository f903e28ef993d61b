//! LLVM passes that make ordinary IR compile, and compute the right values, on NVIDIA and
//! AMD GPUs.

#![deny(unsafe_code)]

mod analysis;
mod context;
#[allow(unsafe_code)]
mod exports;
mod expr;
mod invocation;
mod math;
mod options;
mod passes;
mod plugin;
mod propagate;
mod registry;
mod report;
mod supplied;
mod target;
mod vendor;
mod wave;

#[cfg(test)]
gpupasses_bridge::link_llvm!();
