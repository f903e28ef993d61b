//! The passes for code that depends on the other lanes of its wave, or on their number.

pub mod amdgpu_fix_ballot;
pub mod amdgpu_fix_loop_exits;
pub mod amdgpu_fold_wavesize;
pub mod infer_convergent;
pub mod nvptx_sync_warp_operations;
