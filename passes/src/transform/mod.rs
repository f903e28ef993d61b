//! Transformations of a function that several passes share.

pub mod amdgpu_wave_folder;
pub mod propagate;
