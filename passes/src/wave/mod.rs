//! The passes for AMDGPU code that depends on the wave size.

pub mod amdgpu_fix_ballot;
pub mod amdgpu_fold_wavesize;
