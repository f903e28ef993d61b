//! Math functions: which there are, what the back ends make of them, and how they are lowered.

mod backend;
mod builtin;
mod expansions;
mod library_call;
mod lower;
mod operation;
pub mod powi;
mod row;
mod table;

pub use backend::Support;
pub use lower::Lowering;
pub use operation::Operation;
pub use table::Op;
