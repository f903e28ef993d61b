//! The catalogue of math functions. Lowering, the manual's tables, the accuracy tests and the
//! benchmark all take their lists from here.

mod body;
mod routine;
mod row;
mod signature;
mod table;

pub use body::{ResultWidth, Types};
pub use routine::{Conditions, Form, Properties, Routine, Tier};
pub use row::{Libraries, Row};
pub use signature::{Part, Signature};
pub use table::Function;
