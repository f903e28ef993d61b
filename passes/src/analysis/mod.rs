//! Analyses that the passes share. None of them changes the module.

pub mod amdgpu_wave_size;
pub mod graph;
pub mod kernels;
pub mod large_copies;
pub mod liveness;
pub mod math_operation;
pub mod nan_bits;
pub mod parameters;
pub mod ptx_needs;
pub mod reductions;
pub mod scalar_counts;
pub mod slots;
pub mod stack_pointers;
