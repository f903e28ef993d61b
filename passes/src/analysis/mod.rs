//! Questions about a module that passes ask. Nothing here changes it.

pub mod amdgpu_wave_size;
pub mod graph;
pub mod kernels;
pub mod liveness;
pub mod slots;
pub mod stack_pointers;
