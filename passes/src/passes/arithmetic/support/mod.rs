//! What several of these passes share.

pub mod declared;
mod expressions;
