//! Math functions: which there are, what the back ends make of them, and how they are lowered.

mod availability;
mod bessel;
mod builtin;
mod c_function;
mod expansions;
mod library_call;
mod lower;
mod operation;
mod powi;
pub mod reductions;
mod row;
mod table;

pub use crate::target::math::Support;
pub use availability::Availability;
pub use c_function::CFunction;
pub use lower::Lowering;
pub use operation::Operation;
#[cfg(test)]
pub use row::Part;
pub use table::Op;
