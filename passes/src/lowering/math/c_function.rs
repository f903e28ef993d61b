//! The functions of the catalogue as C and the vendors' libraries declare them.

use std::collections::HashMap;
use std::sync::LazyLock;

use gpupasses_bridge::ir::{Builder, FastMath, FloatKind, Function, Type, TypeKind, Value};
use gpupasses_routines::math::{self, Part};
use gpupasses_routines::numbers::Format;

use super::Lowering;
use crate::analysis::math_operation::Operation;
use crate::libraries::Library;
use crate::target::Gpu;
use crate::target::formats::float_type;

#[derive(Clone, Copy)]
pub struct CFunction<'c> {
    pub operation: Operation<'c>,
}

/// The function that a vendor's library means by `name`, and whether that is its fast form.
fn by_vendor_name(gpu: Gpu, name: &str) -> Option<(math::Function, Format, bool)> {
    let name = name.strip_prefix(Library::for_math(gpu).prefix())?;
    let (fast_prefix, powi) = match gpu {
        Gpu::Nvptx => ("fast_", "powi"),
        Gpu::Amdgpu => ("native_", "pown"),
    };
    let fast_name = name.strip_prefix(fast_prefix);
    let name = fast_name.unwrap_or(name);
    let spelled_for = |format: Format| {
        let stem = match (gpu, format) {
            (Gpu::Amdgpu, _) => name.strip_suffix(format.suffix())?.strip_suffix('_')?,
            (Gpu::Nvptx, Format::Single) => name.strip_suffix('f')?,
            (Gpu::Nvptx, Format::Double) => name,
            (Gpu::Nvptx, _) => return None,
        };
        let stem = if stem == powi { "powi" } else { stem };
        let function = math::Function::ALL.iter().find(|function| function.row().name == stem)?;
        Some((*function, format, fast_name.is_some()))
    };
    Format::ALL.into_iter().find_map(spelled_for)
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

impl<'c> CFunction<'c> {
    /// The function that has the name and the prototype of `declaration`.
    pub fn of(declaration: Function<'c>) -> Option<Self> {
        let (function, format) = by_name(&declaration.name())?;
        Self::with_prototype(function, format, function.row().signature.stores_all, declaration)
    }

    /// The same, for a function of the vendor's library. A fast form gets `afn`.
    pub fn of_vendor(gpu: Gpu, declaration: Function<'c>) -> Option<Self> {
        let (function, format, is_fast) = by_vendor_name(gpu, &declaration.name())?;
        let stores_all = function.row().signature.stores_all && gpu == Gpu::Nvptx;
        let Self { operation } = Self::with_prototype(function, format, stores_all, declaration)?;
        let flags = if is_fast { FastMath::APPROXIMATE } else { FastMath::NONE };
        Some(Self { operation: Operation { flags, ..operation } })
    }

    fn with_prototype(
        function: math::Function,
        format: Format,
        stores_all: bool,
        declaration: Function<'c>,
    ) -> Option<Self> {
        let real = float_type(declaration.context(), format);
        let signature = function.row().signature;
        let fits = |part: Part, ty: Type| match part {
            Part::Real => ty == real,
            Part::LongDouble => ty.kind() == TypeKind::Float(FloatKind::Double),
            Part::Int => ty.kind() == TypeKind::Int(32),
            Part::Long => matches!(ty.kind(), TypeKind::Int(32 | 64)),
            Part::Text => ty.is_pointer(),
        };

        let (result, parameters) = (declaration.result_type(), declaration.parameters());
        let (operands, pointers) = parameters.split_at_checked(signature.operands.len())?;
        let result_fits = if stores_all {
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
            && pointers.len() == signature.results.len() - usize::from(!stores_all)
            && pointers.iter().all(|pointer| pointer.ty().is_pointer());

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
