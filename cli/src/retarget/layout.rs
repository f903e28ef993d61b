//! Finds the types that a GPU lays out differently, such as a struct with an `i128` on AMDGPU. The
//! front end has put their sizes into the code as numbers, so the code would be wrong.

use std::collections::HashMap;

use gpupasses_bridge::ir::{Instruction, Module, Type, TypeKind};

/// The layout of each type in memory, under the data layout that a module had.
pub struct Layouts<'c> {
    module: Module<'c>,
    recorded: HashMap<Type<'c>, Vec<u64>>,
}

/// The types of the memory that `instruction` makes, indexes or accesses.
fn memory_types(instruction: Instruction<'_>) -> impl Iterator<Item = Type<'_>> {
    let variables = instruction.operands().filter(|operand| operand.ty().address_space().is_some());
    let variables = variables.filter_map(|pointer| pointer.pointed_object()?.as_variable());
    (instruction.allocation().map(|(ty, _)| ty).into_iter())
        .chain(instruction.indexed_type())
        .chain(instruction.access().map(|access| access.ty))
        .chain(variables.map(|variable| variable.value_type()))
        .filter(|ty| matches!(ty.kind(), TypeKind::Struct | TypeKind::Array { .. }))
        .filter(|ty| ty.has_fixed_size())
}

/// The size of `ty`, and the offsets of all that it contains.
fn layout<'c>(module: Module<'c>, ty: Type<'c>) -> Vec<u64> {
    let mut numbers = vec![module.size_of(ty)];
    ty.contains(|part| {
        if part.kind() == TypeKind::Struct {
            numbers.extend(module.field_offsets(part));
        }
        false
    });
    numbers
}

impl<'c> Layouts<'c> {
    pub fn of(module: Module<'c>) -> Self {
        let mut recorded = HashMap::new();
        // Without a layout of its own, the module's sizes are not the CPU's.
        if !module.data_layout().is_empty() {
            let instructions = module.definitions().into_iter().flat_map(|f| f.instructions());
            for ty in instructions.flat_map(memory_types) {
                recorded.entry(ty).or_insert_with(|| layout(module, ty));
            }
        }
        Self { module, recorded }
    }

    pub fn problem(&self, instruction: Instruction<'c>) -> Option<String> {
        let differs = |ty: &Type<'c>| {
            self.recorded.get(ty).is_some_and(|old| *old != layout(self.module, *ty))
        };
        let ty = memory_types(instruction).find(differs)?;
        Some(format!(
            "this GPU lays out {ty} differently; pad it explicitly, or compile it for the GPU"
        ))
    }
}
