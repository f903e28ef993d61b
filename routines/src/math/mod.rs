//! The real math functions: the [catalogue](Function) of them, and their routines by family.
//!
//! A routine states its method. Its error bound is in its row of the catalogue.
//!
//! Most sources serve twice. As a *tuned* routine they build on NVIDIA's approximation
//! instructions, and as a *portable* one on IEEE operations alone; `primitives` has the steps that
//! differ. In neither does an inexact product feed a sum, so a back end that is told to fuse the two
//! changes no result.

mod catalogue;
mod library;

mod angle_reduction;
mod approximate;
mod bessel;
mod bessel_orders;
mod circular;
mod coefficients;
mod constant_power;
mod error_function;
mod exponential;
mod extrema;
mod gamma;
mod hyperbolic;
mod integer_power;
mod inverse_circular;
mod logarithm;
mod multiply_add;
mod ocml_corrections;
mod power;
mod primitives;
mod remainder;
mod representation;
mod roots;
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
