//! The bodies of the runtime functions.

pub mod basic;
mod complex;
pub mod complex_abi;
mod complex_functions;
mod complex_inverse;
mod strings;
