//! The routines' floating-point formats as LLVM's types.

use gpupasses_bridge::ir::{Context, FloatKind, Type};
use gpupasses_routines::numbers::Format;

/// The format of `ty` or of its lanes, if GPUs compute in it.
pub fn format_of(ty: Type) -> Option<Format> {
    Some(match ty.float_kind()? {
        FloatKind::Half => Format::Half,
        FloatKind::BFloat => Format::BFloat,
        FloatKind::Float => Format::Single,
        FloatKind::Double => Format::Double,
    })
}

pub fn float_type(context: Context, format: Format) -> Type {
    context.float(match format {
        Format::Half => FloatKind::Half,
        Format::BFloat => FloatKind::BFloat,
        Format::Single => FloatKind::Float,
        Format::Double => FloatKind::Double,
    })
}
