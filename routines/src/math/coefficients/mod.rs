//! The constants that `tools/coefficients.py` derives.

mod elementary;
mod special;

pub use elementary::*;
pub use special::*;
