//! The rows of the table as C declares them.

use std::collections::HashMap;
use std::sync::LazyLock;

use gpupasses_bridge::ir::{FastMath, FloatKind, Function, Type, TypeKind, Value};

use super::lower::Lowering;
use super::operation::Operation;
use super::row::Part;
use super::table::Op;

/// What C appends to a name for each type. On both GPUs `long double` is `double`.
const SUFFIXES: [(&str, FloatKind); 6] = [
    ("", FloatKind::Double),
    ("f", FloatKind::Float),
    ("l", FloatKind::Double),
    ("f16", FloatKind::Half),
    ("f32", FloatKind::Float),
    ("f64", FloatKind::Double),
];

#[derive(Clone, Copy)]
pub struct CFunction<'c> {
    pub operation: Operation<'c>,
}

fn by_name(name: &str) -> Option<(Op, FloatKind)> {
    static NAMES: LazyLock<HashMap<String, (Op, FloatKind)>> = LazyLock::new(|| {
        let spell = |name: &str, suffix| match name.strip_suffix("_r") {
            Some(stem) => format!("{stem}{suffix}_r"),
            None => format!("{name}{suffix}"),
        };
        let ops = Op::ALL.iter().filter(|op| op.row().in_c);
        ops.flat_map(|&op| {
            SUFFIXES.map(|(suffix, kind)| (spell(op.row().name, suffix), (op, kind)))
        })
        .collect()
    });
    NAMES.get(name).copied()
}

fn is_pointer(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Pointer { .. })
}

impl<'c> CFunction<'c> {
    /// The row that has the name and the prototype of `declaration`.
    pub fn of(declaration: Function<'c>) -> Option<Self> {
        let (op, kind) = by_name(&declaration.name())?;
        let signature = op.row().signature;
        let fits = |part: Part, ty: Type| match part {
            Part::Real => ty.kind() == TypeKind::Float(kind),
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
        let is_standard = result_fits
            && operands.iter().zip(signature.operands).all(|(value, &part)| fits(part, value.ty()))
            && pointers.len() == signature.results.len() - usize::from(!signature.stores_all)
            && pointers.iter().all(|pointer| is_pointer(pointer.ty()));

        let mut operation = Operation::new(op, result.context().float(kind), FastMath::NONE)?;
        operation.int_bits = result.int_bits().unwrap_or(operation.int_bits);
        is_standard.then_some(Self { operation })
    }

    /// Builds what the function does with `arguments`, and gives what it returns.
    pub fn emit(self, lowering: &Lowering<'_, 'c>, arguments: &[Value<'c>]) -> Option<Value<'c>> {
        let row = self.operation.op.row();
        let (operands, pointers) = arguments.split_at(row.signature.operands.len());
        let results = lowering.emit(operands);
        let (returned, stored) = results.split_at(results.len() - pointers.len());
        for (&value, &pointer) in stored.iter().zip(pointers) {
            lowering.builder().store(value, pointer);
        }
        returned.first().copied()
    }
}
