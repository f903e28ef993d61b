//! Operations on wide integers: which there are, and the code for each.

mod convert;
mod divide;
mod fixed_point;
mod funnel_shift;
mod job;
mod overflow;

use gpupasses_bridge::ir::{Type, Value};
pub use job::Job;

use crate::context::Cx;
use crate::expr::Int;
use crate::supplied;
use crate::target::Target;

/// The widest integer that both back ends handle in full.
const WORD: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    fn name(self) -> &'static str {
        if self == Self::Signed { "signed" } else { "unsigned" }
    }

    fn resize(self, number: Int, bits: u32) -> Int {
        if self == Self::Signed { number.resize_signed(bits) } else { number.resize_unsigned(bits) }
    }

    /// The least and the greatest value of the type of `model`.
    fn limits(self, model: Int) -> (Int, Int) {
        let greatest = model.like(-1) >> u32::from(self == Self::Signed);
        (!greatest, greatest)
    }
}

/// Calls routines that all functions of one target share.
pub struct Routines<'a, 'c> {
    pub cx: &'a Cx<'c>,
    pub target: Target,
}

impl<'c> Routines<'_, 'c> {
    fn call(
        &self,
        name: &str,
        result: Type<'c>,
        arguments: &[Value<'c>],
        body: impl FnOnce(&[Value<'c>]) -> Value<'c>,
    ) -> Value<'c> {
        let builder = self.cx.builder;
        let parameters: Vec<_> = arguments.iter().map(|argument| argument.ty()).collect();
        let signature = result.function(&parameters);
        let routine = supplied::routine(builder, &self.target, name, signature, body);
        builder.call(routine, arguments).value()
    }
}
