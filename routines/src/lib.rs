//! The numeric routines of gpupasses. This crate knows nothing of LLVM.
//!
//! A routine is a Rust function that is generic over a [`Machine`](numbers::Machine). The plugin's
//! machine turns each operation into an IR instruction, and [`host::Host`] computes it at once.
//! So the source that a GPU runs is the source that `cargo test` checks.
//!
//! ```
//! use gpupasses_routines::host::Host;
//! use gpupasses_routines::numbers::{Float, Format, Machine};
//!
//! fn softsign<M: Machine>(x: Float<M>) -> Float<M> {
//!     x.is_infinite().select(x.like(1.0).with_sign_of(x), x / (x.abs() + 1.0))
//! }
//!
//! let host: Host = Host::default();
//! let result = softsign(Float::constant(&host, Format::Half, -3.0));
//! assert_eq!(result.value.to_f64(), -0.75);
//! ```

#![forbid(unsafe_code)]

// Each module uses only those in the paragraphs above it.
pub mod numbers;

pub mod integer;

pub mod classes;
pub mod conversion;
pub mod float_division;

pub mod math;

pub mod complex;
pub mod host;
