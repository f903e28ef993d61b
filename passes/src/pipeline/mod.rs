//! The passes that only run other passes, in order.

pub mod legalize;
pub mod lower_early;
pub mod optimize;
pub mod prepare;
