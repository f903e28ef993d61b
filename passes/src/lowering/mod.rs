//! Chooses the code that takes the place of an operation, and builds it.

pub mod constant_operands;
pub mod declared;
pub mod math;
pub mod plain_operation;
pub mod rebase;
pub mod transfer;
pub mod wide_int;
