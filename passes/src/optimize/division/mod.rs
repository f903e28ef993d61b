//! What the division passes share.

pub mod integer;
pub mod sharing;

use gpupasses_bridge::ir::{Builder, Function, Instruction, Value};

use crate::framework::context::Cx;

/// What `recognize` makes of the instructions of each function that has any such, and may grow.
pub fn by_function<'c, T>(
    cx: &Cx<'c>,
    recognize: impl Fn(Instruction<'c>) -> Option<T>,
) -> Vec<(Function<'c>, Vec<T>)> {
    (cx.functions().into_iter())
        .filter(|function| !function.is_optimized_for_size())
        .map(|function| (function, function.instructions().filter_map(&recognize).collect()))
        .filter(|(_, found): &(_, Vec<T>)| !found.is_empty())
        .collect()
}

/// `value` as something that may be used several times, and branched on.
pub fn well_defined<'c>(builder: Builder<'c>, value: Value<'c>) -> Value<'c> {
    if value.is_well_defined() { value } else { builder.freeze(value) }
}
