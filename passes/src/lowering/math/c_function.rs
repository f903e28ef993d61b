//! The functions of the catalogue as C declares them.

use std::collections::HashMap;
use std::sync::LazyLock;

use gpupasses_bridge::ir::{Builder, FastMath, FloatKind, Function, Type, TypeKind, Value};
use gpupasses_routines::math::{self, Part};
use gpupasses_routines::numbers::Format;

use super::Lowering;
use crate::analysis::math_operation::Operation;
use crate::target::formats::float_type;

#[derive(Clone, Copy)]
pub struct CFunction<'c> {
    pub operation: Operation<'c>,
}

fn by_name(name: &str) -> Option<(math::Function, Format)> {
    static NAMES: LazyLock<HashMap<String, (math::Function, Format)>> = LazyLock::new(|| {
        let names = |&function: &math::Function| {
            function.row().c_names().map(move |(name, format)| (name, (function, format)))
        };
        math::Function::ALL.iter().flat_map(names).collect()
    });
    NAMES.get(name).copied()
}

fn is_pointer(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Pointer { .. })
}

impl<'c> CFunction<'c> {
    /// The function that has the name and the prototype of `declaration`.
    pub fn of(declaration: Function<'c>) -> Option<Self> {
        Self::named(&declaration.name(), declaration)
    }

    /// The same, for a declaration that stands for the C function `name`.
    pub fn named(name: &str, declaration: Function<'c>) -> Option<Self> {
        let (function, format) = by_name(name)?;
        let real = float_type(declaration.context(), format);
        let signature = function.row().signature;
        let fits = |part: Part, ty: Type| match part {
            Part::Real => ty == real,
            Part::LongDouble => ty.kind() == TypeKind::Float(FloatKind::Double),
            Part::Int => ty.kind() == TypeKind::Int(32),
            Part::Long => matches!(ty.kind(), TypeKind::Int(32 | 64)),
            Part::Text => is_pointer(ty),
        };

        let (result, parameters) = (declaration.result_type(), declaration.parameters());
        let (operands, pointers) = parameters.split_at_checked(signature.operands.len())?;
        let result_fits = if signature.stores_all {
            result.kind() == TypeKind::Void
        } else {
            fits(signature.results[0], result)
        };
        // With `byval` the function would get a copy, and its caller would see no result.
        let is_copied = |index| declaration.by_value_type(index).is_some();
        let is_standard = result_fits
            && !declaration.signature().is_variadic()
            && !(0..parameters.len() as u32).any(is_copied)
            && operands.iter().zip(signature.operands).all(|(value, &part)| fits(part, value.ty()))
            && pointers.len() == signature.results.len() - usize::from(!signature.stores_all)
            && pointers.iter().all(|pointer| is_pointer(pointer.ty()));

        let mut operation = Operation::new(function, real, FastMath::NONE)?;
        operation.int_bits = result.int_bits().unwrap_or(operation.int_bits);
        is_standard.then_some(Self { operation })
    }

    /// Builds what the function does with `arguments`, and gives what it returns.
    pub fn emit(self, lowering: &Lowering<'_, 'c>, arguments: &[Value<'c>]) -> Option<Value<'c>> {
        self.emit_with(lowering.builder(), arguments, |operands| lowering.emit(operands))
    }

    /// The same, with the results that `compute` builds from the operands.
    pub fn emit_with(
        self,
        builder: Builder<'c>,
        arguments: &[Value<'c>],
        compute: impl FnOnce(&[Value<'c>]) -> Vec<Value<'c>>,
    ) -> Option<Value<'c>> {
        let row = self.operation.function.row();
        let (operands, pointers) = arguments.split_at(row.signature.operands.len());
        let results = compute(operands);
        let (returned, stored) = results.split_at(results.len() - pointers.len());
        for (&value, &pointer) in stored.iter().zip(pointers) {
            builder.store(value, pointer);
        }
        returned.first().copied()
    }
}
