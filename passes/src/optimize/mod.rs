//! The passes that make correct code faster or smaller.

pub mod clean_up;
pub mod nvptx_recognize_libdevice;
pub mod price_loops;
mod unroll_metadata;
