//! The real math functions: the [catalogue](Function) of them, and their routines by family.
//!
//! A routine states its method. Its error bound is in its row of the catalogue.
//!
//! In a routine that is built on the hardware's approximations, no product feeds a sum. So a back
//! end that is told to fuse the two finds nothing to change.

mod catalogue;
mod library;

mod angle_reduction;
mod bessel;
mod circular;
mod coefficients;
mod constant_power;
mod extrema;
mod gamma;
mod hyperbolic;
mod integer_power;
mod inverse_circular;
mod logarithm;
mod multiply_add;
mod ocml_corrections;
mod power;
mod remainder;
mod representation;
mod rounding;
mod sixteen_bit;
mod steps;

pub use catalogue::{
    Conditions, Form, Function, Libraries, Part, Properties, Routine, Row, Signature, Tier, Types,
};
pub use constant_power::ConstantPower;
pub use library::Library;
pub use logarithm::log2_extended;
pub use ocml_corrections::ocml_correction;
pub use power::pow_with_logarithm;
