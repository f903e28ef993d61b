//! Questions about a module that several passes ask. Nothing here changes it.

pub mod liveness;
pub mod slots;
pub mod wave_size;
