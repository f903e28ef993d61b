//! What the two back ends can do. Every fact about a version of LLVM in this crate is here.

pub mod amdgpu_dpp;
pub mod amdgpu_features;
pub mod availability;
pub mod constraints;
pub mod faults;
pub mod formats;
pub mod instructions;
pub mod intrinsics;
pub mod limits;
pub mod math;
pub mod nvptx_atomics;
mod processor;
pub mod ptx_version;
pub mod spaces;

use gpupasses_bridge::LLVM_MAJOR;
pub use processor::{
    Gpu, Target, WaveSize, adopt_machine, is_for_hsa, is_from_openmp, is_graphics,
};

/// In a table, for what no version of LLVM has fixed.
const NO_VERSION: u32 = u32::MAX;

/// The version of the code object that AMDGPU writes for a module that names none.
pub const DEFAULT_CODE_OBJECT_VERSION: i64 = if LLVM_MAJOR < 20 { 500 } else { 600 };
