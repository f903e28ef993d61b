//! The address spaces, which both back ends number alike.

pub const GENERIC: u32 = 0;
pub const STACK: u32 = 5;
