//! The machine on which routines build IR, and the functions that the plugin adds to a module.

mod arithmetic;
mod control;
mod nvptx_hardware;
pub mod opaque;
pub mod supplied;

use gpupasses_bridge::ir::Builder;
use gpupasses_routines::numbers;

/// Inserts each operation at the builder's anchor. `Caller` is what a math routine's own calls go
/// through; see `lowering::math`.
#[derive(Clone, Copy)]
pub struct Ir<'c, Caller = ()> {
    pub builder: Builder<'c>,
    pub caller: Caller,
    /// Whether routines must do without NVIDIA's approximation instructions.
    pub is_portable: bool,
}

impl<'c> From<Builder<'c>> for Ir<'c> {
    fn from(builder: Builder<'c>) -> Self {
        Self { builder, caller: (), is_portable: false }
    }
}

// Passes compute with these too: `Float::new(cx.builder, value).abs() * 2.0`.
pub type Bool<'c> = numbers::Bool<Ir<'c>>;
pub type Float<'c> = numbers::Float<Ir<'c>>;
pub type Int<'c> = numbers::Int<Ir<'c>>;
