//! Questions about a module that passes ask. Nothing here changes it.

pub mod graph;
pub mod kernels;
pub mod liveness;
pub mod slots;
pub mod stack_pointers;
pub mod wave_size;
