//! The passes that make correct code faster or smaller.

pub mod amdgpu_mark_unsafe_atomics;
pub mod clean_up;
pub mod nvptx_pool_constants;
pub mod nvptx_recognize_libdevice;
pub mod nvptx_relax_cuda_cas;
pub mod price_loops;
pub mod specialize_pow;
mod unroll_metadata;
