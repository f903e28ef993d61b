//! Lowers a function of the catalogue: to the back end's own code, to a routine, or to a call of
//! the vendor's library.

mod availability;
mod c_function;
mod library_call;
mod outline;
mod route;
mod routine;

pub use availability::{is_unavailable, missing_library};
pub use c_function::CFunction;
pub use route::Lowering;
pub use routine::MathIr;
