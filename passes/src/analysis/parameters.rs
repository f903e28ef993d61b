//! The space that a kernel's parameters take.

use gpupasses_bridge::ir::{Function, Value};

/// The size and the alignment of each parameter. One that is passed `byval` is there whole.
pub fn parameter_layouts(kernel: Function) -> Vec<(u64, u64)> {
    let module = kernel.module();
    let layout = |(parameter, index): (Value, u32)| {
        let by_value = kernel.by_value_type(index);
        let ty = Some(by_value.unwrap_or(parameter.ty())).filter(|ty| ty.has_fixed_size())?;
        let stated = by_value.and_then(|_| kernel.parameter_alignment(index));
        Some((module.size_of(ty), stated.unwrap_or(1).max(module.alignment_of(ty).into())))
    };
    kernel.parameters().into_iter().zip(0..).map(|each| layout(each).unwrap_or((0, 1))).collect()
}

pub fn parameter_bytes(kernel: Function) -> u64 {
    let append = |end: u64, (size, alignment)| end.next_multiple_of(alignment).saturating_add(size);
    parameter_layouts(kernel).into_iter().fold(0, append)
}
