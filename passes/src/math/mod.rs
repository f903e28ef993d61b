//! Math functions: which there are, what the back ends make of them, and how they are lowered.

mod availability;
mod backend;
mod bessel;
mod builtin;
mod c_function;
mod expansions;
mod library_call;
mod lower;
mod operation;
pub mod powi;
mod row;
mod table;

pub use availability::Availability;
pub use backend::Support;
pub use c_function::CFunction;
pub use lower::Lowering;
pub use operation::Operation;
#[cfg(test)]
pub use row::Part;
pub use table::Op;
